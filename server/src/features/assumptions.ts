import { t } from "@vscode/l10n";
import { printable } from "../base/foreign-text";
import { Refusal } from "../base/refusal";
import { CONFIG_FILE_NAME } from "../common/file-names";
import type { AssumedParams, AssumeParams } from "../common/protocol";
import { KINDS } from "../domains/rke2/node-config";
import { wholeFile } from "../embedding/fragment";
import type { Analysis, Subject } from "../engine/analyse";
import { settingsPathFor } from "../engine/config/file-settings";
import { configErrors } from "../engine/config/format";
import { loadConfigFile } from "../engine/config/model";
import { UnusualLayout, withFileSetting, withSetting } from "../engine/config/rewrite";
import { folderOf, joinPath, relativeTo } from "../workspace/paths";
import { notATarget, parseTarget } from "../workspace/target";

/** What a file is judged as, and how the user says otherwise. */

/** A choice is saved by path, so it cannot single out a text inside another file. */
const wholeSubject = ({ subjects }: Analysis): Subject | undefined =>
  subjects.find(({ fragment }) => !fragment.embedded);

export function assumptionsOf(analysis: Analysis): Omit<AssumedParams, "uri"> {
  const subject = wholeSubject(analysis);
  return { assumed: subject?.format.assumed?.(subject.model), versions: subject?.format.versions?.() };
}

export function effectiveTextOf({ subjects }: Analysis): string | undefined {
  const texts = subjects.flatMap(({ format, model }) => format.effectiveText?.(model) ?? []);
  return texts.length > 0 ? texts.join("---\n") : undefined;
}

function targetText(product: string | undefined, version: string): string {
  const target = parseTarget(`${product}@${version}`);
  if (version !== "" && !target) throw new Refusal(notATarget(`${product}@${version}`));
  return target ? `${target.product}@${target.version}` : "";
}

/** The settings file that applies to the analysed file, as it reads with the choice in it. Nothing is written. */
export function settingsWithChoice(
  analysis: Analysis,
  { choice: { product, role, version }, everywhere }: Omit<AssumeParams, "uri">,
): { path: string; text: string } {
  const { file, snapshot, settings } = analysis;
  if (snapshot.root === undefined) throw new Refusal(t("Save the file first: the choice is kept by its path."));
  const path = settingsPathFor(file.path, snapshot) ?? joinPath(snapshot.root, CONFIG_FILE_NAME);
  if (settings.problem) throw new Refusal(t("Mend {0} first: {1}", printable(path), settings.problem.report.message));
  const relative = relativeTo(folderOf(path), file.path);
  let text = snapshot.file(path)?.text ?? "";
  try {
    if (product !== undefined)
      text = withFileSetting(text, relative, "kind", product === "rke2" || product === "k3s" ? KINDS[product] : "");
    if (role !== undefined) text = withFileSetting(text, relative, "role", role);
    if (version !== undefined) {
      const target = targetText(product ?? assumptionsOf(analysis).assumed?.product, version);
      text = withFileSetting(text, relative, "target", everywhere ? "" : target);
      if (everywhere) text = withSetting(text, "target", target);
    }
    const [error] = configErrors(loadConfigFile(wholeFile({ path, text, encoding: "utf-8" })));
    if (error) throw new UnusualLayout();
  } catch (error) {
    if (!(error instanceof UnusualLayout)) throw error;
    throw new Refusal(
      t(
        "{0} is laid out in a way that RKE Doctor cannot safely edit. Write the choice there yourself.",
        printable(path),
      ),
    );
  }
  return { path, text };
}
