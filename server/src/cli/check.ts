import { t } from "@vscode/l10n";
import { encodeText } from "../base/encoding";
import { isAtLeast } from "../base/finding";
import { printable } from "../base/foreign-text";
import { LineIndex } from "../base/lines";
import { analyse, mayBeOurs, type Analysis, type AnalysisOptions } from "../engine/analyse";
import type { ConfigProblem } from "../engine/config/file-settings";
import { kinds } from "../engine/registry";
import { fixAll } from "../features/fixes";
import { causeOf, nodeHost } from "../node/host";
import { replaceFile } from "../node/replace-file";
import { Snapshot } from "../workspace/snapshot";
import { NODE_ROLES, notATarget, parseTarget } from "../workspace/target";
import { Workspace } from "../workspace/workspace";
import { parseArguments, type Arguments } from "./arguments";
import { githubReport, withoutCommands } from "./github-report";
import { displayPath, namedInputs, STANDARD_INPUT, standardInput, type Input } from "./inputs";
import { jsonReport } from "./json-report";
import { withProgress } from "./progress";
import { resultOf, withoutRepeats, type FileResult, type UnreadFile } from "./result";
import { sarifReport } from "./sarif-report";
import { CliError, EXIT, type Terminal } from "./terminal";
import { textReport } from "./text-report";

const OPTIONS = {
  format: "string",
  "fail-on": "string",
  fix: "boolean",
  "dry-run": "boolean",
  kind: "string",
  role: "string",
  target: "string",
  "skip-unknown": "boolean",
  "stdin-name": "string",
} as const;

class CheckRun {
  readonly results: FileResult[] = [];
  readonly unread: UnreadFile[] = [];
  /** Some of the work could not be done. */
  failed = false;

  constructor(
    private readonly args: Arguments,
    private readonly options: AnalysisOptions,
    private readonly workspace: Workspace,
    private readonly terminal: Terminal,
  ) {}

  check(input: Input): void {
    const { file, root, origin } = input;
    if (!file) {
      const message = t("not checked: {0}.", input.problem ?? t("it has disappeared"));
      const isFatal = origin !== "scan" || input.isCut === true;
      this.note(input, message);
      this.unread.push({ file: displayPath(input.path, this.terminal), message, isFatal });
      this.failed ||= isFatal;
      return;
    }
    const snapshot = new Snapshot(this.workspace, root, input.isLone);
    if (origin === "scan" && !mayBeOurs(file, snapshot)) return;
    let analysis = analyse(file, snapshot, this.options);
    if (analysis.settings.problem) throw this.configError(analysis.settings.problem);
    if (this.args.has("fix")) analysis = this.fix(input, analysis);
    if (analysis.subjects.length > 0 || analysis.findings.length > 0) {
      const isText = (this.args.value("format") ?? "text") === "text";
      this.results.push(resultOf(analysis, (path) => displayPath(path, this.terminal), isText));
    } else if (origin !== "scan" && !this.args.has("skip-unknown")) {
      const reason = analysis.settings.ignored
        ? t(".rke-doctor.yaml ignores it")
        : t("it is no kind of file that RKE Doctor knows. If it is one, name it with --kind");
      this.note(input, t("not checked: {0}.", reason));
    }
  }

  /** Returns the analysis of what is on the disk, or on standard output, afterwards. */
  private fix(input: Input, before: Analysis): Analysis {
    const { analysis, applied } = fixAll(before, this.options);
    const isLossy = before.file.invalidAt !== undefined;
    const isFilter = input.origin === "standard-input" && !this.args.has("dry-run");
    if (isLossy && (applied > 0 || isFilter))
      return this.refuseFix(input, before, t("it is not UTF-8, and writing it would destroy text"));
    if (applied === 0 && !isFilter) return before;
    if (this.args.has("dry-run")) {
      this.note(input, t("fixes that --fix would apply: {0}", applied));
      return before;
    }
    const content = encodeText(analysis.file.text, analysis.file.encoding);
    try {
      if (isFilter) this.terminal.out(content);
      else replaceFile(input.path, content);
    } catch (error) {
      return this.refuseFix(input, before, causeOf(error));
    }
    this.workspace.changedOnDisk(input.path);
    if (applied > 0) this.note(input, t("fixes applied: {0}", applied));
    return analysis;
  }

  private refuseFix(input: Input, unchanged: Analysis, cause: string): Analysis {
    this.note(input, t("not fixed: {0}.", cause));
    this.failed = true;
    return unchanged;
  }

  private note({ path }: Input, text: string): void {
    this.terminal.err(withoutCommands(`${printable(displayPath(path, this.terminal))}: ${text}\n`));
  }

  private configError({ path, file, report }: ConfigProblem): CliError {
    const position = file && new LineIndex(file.text).positionAt(report.at.start);
    const place = position ? `:${position.line + 1}:${position.character + 1}` : "";
    return new CliError(`${printable(displayPath(path, this.terminal))}${place}: ${report.message}`);
  }
}

export async function check(words: readonly string[], terminal: Terminal, version: string): Promise<number> {
  const args = parseArguments(words, OPTIONS);
  const format = args.choice("format", ["text", "json", "sarif", "github"]) ?? "text";
  const failOn = args.choice("fail-on", ["error", "warning"]) ?? "error";
  const kind = args.choice("kind", kinds());
  const role = args.choice("role", NODE_ROLES);
  const targets = args.values("target").map((text) => {
    const target = parseTarget(text);
    if (!target) throw new CliError(notATarget(text));
    return target;
  });
  const paths = args.positionals.length > 0 ? args.positionals : ["."];
  const readsInput = paths.includes(STANDARD_INPUT);
  if (readsInput && paths.length > 1) throw new CliError(t("Give either paths or - for standard input, not both."));
  if (!readsInput && args.has("stdin-name")) throw new CliError(t("--stdin-name goes with - for standard input."));
  if (args.has("dry-run") && !args.has("fix")) throw new CliError(t("--dry-run goes with --fix."));

  const workspace = new Workspace(nodeHost);
  const run = new CheckRun(args, { kind, role, targets: targets.reverse() }, workspace, terminal);
  const inputs = readsInput
    ? [await standardInput(args.value("stdin-name"), terminal)]
    : namedInputs(paths, workspace, terminal, kind !== undefined);
  for (const input of withProgress(inputs, terminal)) run.check(input);

  // Where standard output carries the fixed text, the report steps aside.
  const isFilter = readsInput && args.has("fix") && !args.has("dry-run");
  const results = withoutRepeats(run.results);
  const report = {
    text: () => textReport(results, run.unread, terminal.usesColour && !isFilter),
    json: () => jsonReport(results),
    sarif: () =>
      sarifReport(results, { version, workingFolder: terminal.workingFolder, failed: run.failed, unread: run.unread }),
    github: () => githubReport(results),
  }[format]();
  if (isFilter) terminal.err(report);
  else terminal.out(report);
  if (run.failed) return EXIT.failure;
  return run.results.some(({ findings }) => findings.some(({ severity }) => isAtLeast(severity, failOn)))
    ? EXIT.findings
    : EXIT.clean;
}
