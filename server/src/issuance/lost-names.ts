import { t } from "@vscode/l10n";
import { printable } from "../base/foreign-text";
import { baseNameOf } from "../common/file-names";
import { describeNames, isAmong, namesIn, type HostName } from "./names";
import type { Plan } from "./plan";

/** Says which names of the request or certificate at `path` its replacement lacks. `meant` are those to keep, and those dropped on purpose. */
export function warnOfLostNames(plan: Plan, path: string, meant: readonly HostName[]): void {
  const before = plan.files.requestAt(path) ?? plan.files.certificatesAt(path)[0]?.certificate;
  const lost = before ? namesIn(before).filter((name) => !isAmong(meant, name)) : [];
  if (lost.length > 0)
    plan.warn(t("{0} loses names that it has now: {1}.", printable(baseNameOf(path)), describeNames(lost)));
}
