import { isShellScript } from "../common/file-names";
import { wholeFile, type Fragment, type SourceFile } from "./fragment";
import { heredocsOf } from "./heredoc";

/** Every text in a file that could be some tool's configuration. */
export function fragmentsOf(file: SourceFile): Fragment[] {
  const whole = wholeFile(file);
  return isShellScript(file.path, file.text) ? heredocsOf(whole) : [whole];
}
