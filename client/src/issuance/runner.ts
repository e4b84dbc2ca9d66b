import * as vscode from "vscode";
import { baseNameOf } from "../../../server/src/common/file-names";
import {
  CARRY_OUT_PROGRESS_NOTIFICATION,
  CARRY_OUT_REQUEST,
  PLAN_REQUEST,
  type CarryOutParams,
  type CarryOutProgressParams,
  type CarryOutResult,
  type Job,
  type PlanResult,
  type PlanSummary,
  type Question,
  type Task,
} from "../../../server/src/common/issuance";
import type { ReadOnlyDocuments } from "../read-only-documents";
import type { Server } from "../server";
import { Questions, shortPath } from "./questions";
import { review } from "./review";
import { Wizard } from "./wizard";

const { t } = vscode.l10n;

/** Asks the questions of one command. */
export type Interview = (ask: Questions) => Promise<Task>;

/** From a command's questions to its files: ask, plan, review, write, show. */
export class Runner {
  private progress: vscode.Progress<{ message: string; increment: number }> | undefined;

  constructor(
    private readonly server: Server,
    private readonly documents: ReadOnlyDocuments,
  ) {
    server.onNotification<CarryOutProgressParams>(CARRY_OUT_PROGRESS_NOTIFICATION, ({ path, total }) =>
      this.progress?.report({ message: shortPath(path), increment: 100 / (total + 1) }),
    );
  }

  async run(title: string, interview: Interview): Promise<void> {
    // It starts while the user reads the first question.
    void this.server.start();
    const params = await Wizard.run(title, async (wizard): Promise<CarryOutParams> => {
      const { job, plan } = await this.complete(wizard, await interview(new Questions(wizard, this.server)));
      if (!(await review(wizard, plan, this.documents)).ignoresKeys) return { job, approved: plan.files };
      const ignoring = await this.complete(wizard, { ...job, ignoresKeys: true });
      return { job: ignoring.job, approved: ignoring.plan.files };
    });
    const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
    const { main, instructions } = await vscode.window.withProgress(options, (progress, token) => {
      this.progress = progress;
      return this.server.request<CarryOutResult>(CARRY_OUT_REQUEST, params, token);
    });
    void vscode.window.showInformationMessage(
      t("Files written: {0}.", params.approved.filter(({ action }) => action !== "keep").length),
    );
    if (main !== undefined) await vscode.window.showTextDocument(vscode.Uri.file(main), { preview: false });
    if (instructions !== undefined)
      await this.documents.showBeside({
        name: `${t("How to use them")}.sh`,
        id: main ?? "",
        content: () => instructions,
      });
  }

  private plan(job: Job): Promise<PlanResult> {
    return this.server.request(PLAN_REQUEST, job);
  }

  /** Asks for whatever the job turns out to lack. */
  private async complete(wizard: Wizard, job: Job): Promise<{ job: Job; plan: PlanSummary }> {
    const { plan, lockedKey, questions: [question] = [], wrongAnswer } = await this.plan(job);
    if (plan) return { job, plan };
    if (question && job.kind === "request-from-config")
      return this.complete(wizard, await this.answer(wizard, job, question));
    if (lockedKey === undefined || job.passphrase !== undefined)
      throw new Error(wrongAnswer?.problem ?? t("The passphrase does not open {0}.", lockedKey ?? ""));
    const passphrase = await wizard.text({
      prompt: t("Passphrase for {0}. It is not stored", baseNameOf(lockedKey)),
      isSecret: true,
    });
    return this.complete(wizard, { ...job, passphrase });
  }

  private async answer(
    wizard: Wizard,
    job: Extract<Job, { kind: "request-from-config" }>,
    question: Question,
  ): Promise<Job> {
    // To OpenSSL an empty answer means the default, and a dot means nothing.
    const answered = (text: string): Job => ({
      ...job,
      answers: { ...job.answers, [question.id]: text === "" && question.isOptional && question.default ? "." : text },
    });
    const check = async (text: string): Promise<{ problem?: string }> => {
      const { wrongAnswer } = await this.plan(answered(text)).catch((): PlanResult => ({}));
      return { problem: wrongAnswer?.question === question.id ? wrongAnswer.problem : undefined };
    };
    const placeholder =
      question.isOptional && !question.isSecret ? t("Leave it empty to leave the field out") : undefined;
    return answered(
      await wizard.text({
        prompt: question.prompt,
        value: question.default,
        placeholder,
        isSecret: question.isSecret,
        check,
      }),
    );
  }
}
