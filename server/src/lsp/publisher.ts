import { t } from "@vscode/l10n";
import { MessageType, ShowMessageNotification, type Connection } from "vscode-languageserver";
import type { Finding } from "../base/finding";
import { printable } from "../base/foreign-text";
import { faultId, repeatsAmong } from "../base/origins";
import { RECOGNISED_NOTIFICATION, type RecognisedParams } from "../common/protocol";
import { diagnosticOf } from "./convert";
import type { Checked } from "./session";
import { pathOf } from "./uris";

// Long enough to pass over the half-typed states between two keystrokes.
const TYPING_PAUSE_MS = 100;

interface Published {
  readonly findings: readonly Finding[];
  /** Those that were shown. */
  readonly shown: readonly Finding[];
  readonly languageId: string | undefined;
}

/** Checks stale documents, one in each turn of the event loop, and tells the editor. */
export class Publisher {
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private readonly published = new Map<string, Published>();
  private readonly reportedConfigs = new Set<string>();

  constructor(
    private readonly connection: Connection,
    private readonly checked: (uri: string) => Checked | undefined,
  ) {}

  schedule(uri: string): void {
    clearTimeout(this.timers.get(uri));
    const delay = this.published.has(uri) ? TYPING_PAUSE_MS : 0;
    this.timers.set(
      uri,
      setTimeout(() => this.publish(uri), delay),
    );
  }

  close(uri: string): void {
    clearTimeout(this.timers.get(uri));
    this.timers.delete(uri);
    if (this.published.get(uri)?.shown.length) void this.connection.sendDiagnostics({ uri, diagnostics: [] });
    this.published.delete(uri);
    this.scheduleOutdated(this.repeats());
  }

  /** A fault that shows in several open files is reported in one. */
  private repeats(): Set<Finding> {
    const paths = new Map(
      [...this.published].flatMap(([uri, { findings }]) => findings.map((finding) => [finding, uri])),
    );
    return repeatsAmong([...paths.keys()], (finding) =>
      faultId(finding.rule, pathOf(paths.get(finding) ?? ""), finding.at.start),
    );
  }

  private scheduleOutdated(repeats: ReadonlySet<Finding>): void {
    for (const [uri, { findings, shown }] of this.published) {
      const due = findings.filter((finding) => !repeats.has(finding));
      if (due.length !== shown.length || due.some((finding, index) => finding !== shown[index])) this.schedule(uri);
    }
  }

  private publish(uri: string): void {
    this.timers.delete(uri);
    const checked = this.checked(uri);
    if (!checked) return;
    const { analysis, version } = checked;
    const before = this.published.get(uri);
    const languageId = analysis.subjects.find(({ fragment }) => !fragment.embedded)?.format.languageId;
    const { findings } = analysis;
    this.published.set(uri, { findings, shown: [], languageId });
    const repeats = this.repeats();
    const shown = findings.filter((finding) => !repeats.has(finding));
    this.published.set(uri, { findings, shown, languageId });
    this.scheduleOutdated(repeats);
    const diagnostics = shown.map((finding) => diagnosticOf(checked, finding));
    void this.connection.sendDiagnostics({ uri, version, diagnostics });
    if (languageId !== undefined && languageId !== before?.languageId) {
      void this.connection.sendNotification(RECOGNISED_NOTIFICATION, { uri, languageId } satisfies RecognisedParams);
    }
    this.reportBrokenConfig(checked);
  }

  /** Once for each file, and not while it is open, where it has its own findings. */
  private reportBrokenConfig({ analysis }: Checked): void {
    const { problem } = analysis.settings;
    if (!problem || analysis.subjects.length === 0 || this.reportedConfigs.has(problem.path)) return;
    const isOpen = [...this.published.keys()].some((uri) => pathOf(uri) === problem.path);
    if (isOpen) return;
    this.reportedConfigs.add(problem.path);
    const message = t("RKE Doctor goes on without {0}: {1}", printable(problem.path), problem.report.message);
    void this.connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });
  }
}
