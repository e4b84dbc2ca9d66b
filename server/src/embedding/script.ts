import { perObject } from "../base/lazy";
import { isShellScript } from "../common/file-names";
import { parseScript, type Script } from "../syntax/shell/script";
import { findScriptHoles, mergeHoles } from "../syntax/template";
import type { Fragment } from "./fragment";

/** The one parse of a shell fragment, shared by every format that reads commands. */
export const scriptOf = perObject(({ text, holes, destination, embedded, partial }: Fragment): Script =>
  parseScript(text, {
    holes: mergeHoles([...holes, ...findScriptHoles(text)]),
    mayBeTranscript: (partial || !embedded) && !isShellScript(destination, text),
  }),
);
