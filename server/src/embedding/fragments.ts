import { isShellScript } from "../common/file-names";
import type { Fragment } from "./fragment";
import { heredocsOf } from "./heredoc";

/** Every text in a file that could be some tool's configuration. */
export function fragmentsOf(whole: Fragment): Fragment[] {
  return isShellScript(whole.destination, whole.text) ? heredocsOf(whole) : [whole];
}
