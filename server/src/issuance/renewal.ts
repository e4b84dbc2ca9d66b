import { t } from "@vscode/l10n";
import { shown } from "../base/foreign-text";
import { Refusal } from "../base/refusal";
import { baseNameOf } from "../common/file-names";
import type { Task } from "../common/issuance";
import { reissuerOf } from "../domains/certificates/origins";
import { keyFileOf, requestFileOf } from "../domains/rke1/certificate-list";
import type { Certificate } from "../pki/certificate";
import { altNamesExtension, EXTENSION_IDS } from "../pki/extension-encoding";
import { commonNameOf } from "../pki/name";
import { allows } from "../pki/path";
import { fieldsOf } from "../syntax/der";
import { joinPath } from "../workspace/paths";
import { aboutRequest, requestPem } from "./contents";
import { chosenKey, typeNameOf } from "./keys";
import { warnOfLostNames } from "./lost-names";
import { asHostName, encodeHostName, isAmong, namesIn, readNames, type HostName } from "./names";
import type { Plan } from "./plan";
import { hostInCommonName, withCommonName } from "./request";
import { stemFor } from "./subject";

/** What the holder asks for. Key identifiers, policies and revocation addresses are the signer's to add. */
const CARRIED_OVER: readonly string[] = [
  EXTENSION_IDS.keyUsage,
  EXTENSION_IDS.extendedUsage,
  EXTENSION_IDS.basicConstraints,
  EXTENSION_IDS.nameConstraints,
];
const HOST_NAME_TAGS = [0x82, 0x87];

/** So that signing the request gives a file of the old one's name. */
function fileNamesFor(path: string, { subject }: Certificate): { key: string; request: string } {
  const [, stem, ending] = /^(.+)\.(pem|crt|cer|cert|der)$/.exec(baseNameOf(path)) ?? [];
  if (stem !== undefined && ending !== "pem") return { key: `${stem}.key`, request: `${stem}.csr` };
  const name = stem ?? stemFor(commonNameOf(subject));
  return { key: keyFileOf(name), request: requestFileOf(name) };
}

/** A name that the certificate has can be dropped even if it is no valid one. */
function keptNames(had: readonly HostName[], dropped: readonly string[]): HostName[] {
  const gone = dropped.flatMap((text) => {
    const exact = had.filter((name) => name.text === text);
    return exact.length > 0 ? exact : readNames([text]);
  });
  const stranger = gone.find((name) => !isAmong(had, name));
  if (stranger) throw new Refusal(t("{0} cannot be dropped: the certificate does not have it.", shown(stranger.text)));
  return had.filter((name) => !isAmong(gone, name));
}

export function planRenewal(plan: Plan, task: Extract<Task, { kind: "renewal" }>): void {
  if (task.certificate.endsWith(".rkestate") && task.offset === undefined)
    throw new Refusal(
      t(
        "A state file holds many certificates, and rke cert rotate renews them. For requests, generate the cluster's set from its cluster file.",
      ),
    );
  const [{ certificate }] = plan.files.certificates(task.certificate, task.offset);
  const kept = keptNames(namesIn(certificate), task.droppedNames);
  // An address that was listed as a DNS name has never matched.
  const meant = kept.flatMap(({ text }) => asHostName(text) ?? []).filter(({ type }) => type === "IP");
  const added = [...meant, ...readNames(task.names)].filter(
    (name, index, all) => !isAmong([...kept, ...all.slice(0, index)], name),
  );
  const reliedOnCommonName =
    !certificate.altNames && !certificate.basicConstraints?.ca && allows(certificate, "serverAuth");
  const names = withCommonName(
    plan,
    [...kept, ...added],
    reliedOnCommonName ? hostInCommonName(commonNameOf(certificate.subject)) : undefined,
  );
  const service = reissuerOf(certificate);
  if (service !== undefined)
    plan.warn(
      t("{0} reissues this certificate by itself when it restarts, and replaces one that was made by hand.", service),
    );

  const before = certificate.extensions.find(({ oid }) => oid === EXTENSION_IDS.altNames);
  const otherNames = fieldsOf(before?.value).filter(({ tag }) => !HOST_NAME_TAGS.includes(tag));
  const encoded = [...names.map(encodeHostName), ...otherNames.map(({ bytes }) => bytes)];
  const extensions = [
    ...certificate.extensions.filter(({ oid }) => CARRIED_OVER.includes(oid)),
    ...(encoded.length > 0 ? [altNamesExtension(encoded, before?.critical)] : []),
  ];
  const files = fileNamesFor(task.certificate, certificate);
  const key = chosenKey(plan, joinPath(task.folder, files.key), task.key, typeNameOf(certificate.key));
  if (key.existing && key.existing.publicKeyId !== certificate.publicKeyId)
    plan.note(t("This is not the key that the certificate has now."));
  if (certificate.basicConstraints?.ca && key.existing?.publicKeyId !== certificate.publicKeyId)
    plan.warn(t("This is a CA. With another key, nothing that it has signed will verify against the new certificate."));
  plan.main = joinPath(task.folder, files.request);
  const about = aboutRequest(certificate.subject, names, [
    ...(certificate.extendedUsages ?? []),
    ...(certificate.basicConstraints?.ca ? ["CA"] : []),
  ]);
  warnOfLostNames(plan, plan.main, [...names, ...namesIn(certificate)]);
  plan.write(plan.main, about, requestPem({ subject: certificate.raw.subject, extensions }, key));
}
