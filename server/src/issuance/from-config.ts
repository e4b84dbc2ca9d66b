import { t } from "@vscode/l10n";
import { printable } from "../base/foreign-text";
import { Refusal } from "../base/refusal";
import { baseNameOf } from "../common/file-names";
import type { Question, Task } from "../common/issuance";
import { opensslCnf } from "../domains/openssl/format";
import type { Cnf } from "../domains/openssl/model";
import { requestOf, type DescribedRequest } from "../domains/openssl/request";
import { keyFileOf, requestFileOf } from "../domains/rke1/certificate-list";
import { commonNameOf } from "../pki/name";
import { claimsOfContent } from "../pki/request-builder";
import { joinPath } from "../workspace/paths";
import { aboutRequest, requestPem } from "./contents";
import { chosenKey } from "./keys";
import { namesIn } from "./names";
import type { Plan } from "./plan";
import { stemFor } from "./subject";

type FromConfig = Extract<Task, { kind: "request-from-config" }>;

const RSA_BITS = { least: 1024, most: 8192 };

/** The file prompts for values, or takes them from the environment, which is never ours to read. */
export class AnswersNeeded extends Refusal {
  constructor(readonly questions: readonly Question[]) {
    super(t("The file asks for: {0}.", questions.map(({ id }) => printable(id)).join(", ")));
  }
}

/** Another answer to that question will do. */
export class WrongAnswer extends Refusal {
  constructor(
    message: string,
    readonly question: string,
  ) {
    super(message);
  }
}

function describedBy(cnf: Cnf, task: FromConfig, answers: ReadonlyMap<string, string>): DescribedRequest {
  const outcome = requestOf(cnf, answers);
  if (outcome.state === "ready") return outcome;
  if (outcome.state === "refused") {
    const message = `${printable(baseNameOf(task.config))}: ${outcome.reason}`;
    throw outcome.question === undefined ? new Refusal(message) : new WrongAnswer(message, outcome.question);
  }
  const answerTo = ({ id, isOptional, ...question }: Question): string | undefined =>
    task.answers[id] ??
    task.answers[id.slice(id.lastIndexOf("::") + 2)] ??
    (task.takesDefaults ? (isOptional ? "" : question.default) : undefined);
  const answered = outcome.questions.flatMap((question) => {
    const answer = answers.has(question.id) ? undefined : answerTo(question);
    return answer === undefined ? [] : [[question.id, answer] as const];
  });
  if (answered.length === 0) throw new AnswersNeeded(outcome.questions);
  return describedBy(cnf, task, new Map([...answers, ...answered]));
}

export function planFromConfig(plan: Plan, task: FromConfig): void {
  const { model } = plan.files.analysed(task.config, opensslCnf);
  const { content, keyBits, warnings } = describedBy(model, task, new Map());
  for (const warning of warnings) plan.warn(warning);
  const takesSize = task.key.type === undefined && task.key.file === undefined;
  if (takesSize && !(keyBits >= RSA_BITS.least && keyBits <= RSA_BITS.most))
    throw new Refusal(
      t(
        "default_bits is {0}, and Go needs an RSA key of {1} to {2} bits. Write 2048.",
        keyBits,
        RSA_BITS.least,
        RSA_BITS.most,
      ),
    );
  const claims = claimsOfContent(content);
  // Not default_keyfile, which may lead anywhere.
  const stem = stemFor(commonNameOf(claims.subject));
  const key = chosenKey(plan, joinPath(task.folder, keyFileOf(stem)), task.key, { rsaBits: keyBits });
  plan.main = joinPath(task.folder, requestFileOf(stem));
  plan.write(
    plan.main,
    aboutRequest(claims.subject, namesIn(claims), claims.extendedUsages ?? []),
    requestPem(content, key),
  );
}
