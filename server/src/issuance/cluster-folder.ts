import { t } from "@vscode/l10n";
import { printable } from "../base/foreign-text";
import { Refusal } from "../base/refusal";
import {
  AUTHORITIES,
  certificateFileOf,
  keyFileOf,
  KUBE_CA,
  REQUEST_HEADER_CA,
  SERVICE_ACCOUNT,
  type AuthorityName,
} from "../domains/rke1/certificate-list";
import { extendedUsageExtension, keyUsageExtension } from "../pki/extension-encoding";
import { commonNameOf } from "../pki/name";
import { joinPath } from "../workspace/paths";
import { keptRsaKey } from "./cluster-requests";
import type { ClusterState } from "./cluster-state";
import { aboutCertificate, certificatePem, leafKeyUsages, type Validity } from "./contents";
import type { StoredCertificate } from "./files";
import { knownKey, newKey, type PlannedKey } from "./keys";
import type { Plan } from "./plan";
import { nameOfSigner, signerInFiles, type Signer } from "./signer";
import { encodeSubject } from "./subject";

/** What `rke up --custom-certs` needs in its folder beyond the signed requests. */

const isSameAuthority = ({ certificate: a }: StoredCertificate, { certificate: b }: StoredCertificate): boolean =>
  a.publicKeyId === b.publicKeyId && a.subjectId === b.subjectId;

/** rke compares only the issuer's name, so nothing else would say this before etcd refuses the member. */
export function warnOfNamesakes(plan: Plan, signer: Signer, folder: string, state: ClusterState | undefined): void {
  const inFolder = joinPath(folder, certificateFileOf(KUBE_CA));
  const known = [
    ...(state ? AUTHORITIES.map((name) => ({ source: state.path, other: state.pair(name).certificates[0] })) : []),
    { source: inFolder, other: plan.files.certificatesAt(inFolder)[0] },
  ];
  for (const { source, other } of known) {
    if (!other || other.certificate.publicKeyId === signer.key.publicKeyId) continue;
    if (commonNameOf(other.certificate.subject) !== commonNameOf(signer.certificate.subject)) continue;
    plan.warn(
      t(
        '{0} holds another CA named {1}, with a different key. A cluster that trusts that one refuses these certificates with "x509: certificate signed by unknown authority".',
        printable(source),
        nameOfSigner(other),
      ),
    );
  }
}

/** The CA that signs the proxy client. Undefined if the cluster has none of its own, and rke then takes kube-ca. */
export function requestHeaderSigner(
  plan: Plan,
  folders: readonly string[],
  signer: Signer,
  state: ClusterState | undefined,
): Signer | undefined {
  const { files } = plan;
  const inState = state?.pair(REQUEST_HEADER_CA);
  const folder = folders.find((place) => files.exists(joinPath(place, certificateFileOf(REQUEST_HEADER_CA))));
  if (folder === undefined) return inState?.key && state?.signer(REQUEST_HEADER_CA);
  const [path, keyPath] = [
    joinPath(folder, certificateFileOf(REQUEST_HEADER_CA)),
    joinPath(folder, keyFileOf(REQUEST_HEADER_CA)),
  ];
  const [there] = files.certificates(path);
  if (isSameAuthority(there, signer)) return signer;
  if (files.exists(keyPath)) return signerInFiles(files, path, keyPath);
  if (state && inState?.key?.publicKeyId === there.certificate.publicKeyId) return state.signer(REQUEST_HEADER_CA);
  throw new Refusal(
    t(
      "The proxy client must be signed by {0}, whose key is not here. Put it beside that file as {1}.",
      printable(path),
      keyFileOf(REQUEST_HEADER_CA),
    ),
  );
}

export function planAuthorityFile(plan: Plan, folder: string, name: AuthorityName, signer: Signer): void {
  const path = joinPath(folder, certificateFileOf(name));
  const about = t("the CA {0}", nameOfSigner(signer));
  if (plan.files.certificatesAt(path)[0]?.pem === signer.pem) return plan.keep(path, about);
  const keyPath = joinPath(folder, keyFileOf(name));
  if (plan.files.exists(keyPath) && keyPath !== signer.source && plan.files.exists(path))
    plan.warn(t("{0} may be the key of the CA that is replaced. If so, move it away.", printable(keyPath)));
  plan.write(path, about, signer.pem);
}

function serviceAccountKey(plan: Plan, path: string, state: ClusterState | undefined): PlannedKey {
  const live = state?.pair(SERVICE_ACCOUNT).key;
  if (plan.files.exists(path)) {
    const key = keptRsaKey(plan, path);
    if (state && live && live.publicKeyId !== key.existing?.publicKeyId)
      plan.warn(
        t(
          "{0} is not the service account key in {1}. Deploying it voids every token in use. Move it away to get that one.",
          printable(path),
          printable(state.path),
        ),
      );
    return key;
  }
  if (state && !state.isReadable)
    throw new Refusal(
      t(
        "{0} cannot be read, and a new service account key would void every token in use. Mend it or move it away.",
        printable(state.path),
      ),
    );
  if (!state || !live) return newKey(plan, path, "rsa2048");
  plan.writeKey(path, t("key, from {0}, so that tokens in use stay valid", printable(state.path)), live.toPem());
  return knownKey(path, live);
}

/** rke loads the key only if a certificate lies beside it, and uses nothing of that certificate. */
export function planServiceAccount(
  plan: Plan,
  folder: string,
  signer: Signer,
  validity: Validity,
  state: ClusterState | undefined,
): void {
  const key = serviceAccountKey(plan, joinPath(folder, keyFileOf(SERVICE_ACCOUNT)), state);
  const path = joinPath(folder, certificateFileOf(SERVICE_ACCOUNT));
  const [there] = plan.files.certificatesAt(path);
  if (there && there.certificate.publicKeyId === key.existing?.publicKeyId)
    return plan.keep(path, aboutCertificate(there.certificate, there.certificate.subject, [], []));
  const subject = [{ type: "CN", value: SERVICE_ACCOUNT }];
  const extensions = [keyUsageExtension(leafKeyUsages(true)), extendedUsageExtension(["clientAuth"])];
  plan.write(path, aboutCertificate(validity, [subject], [], []), async () => {
    const { publicKeyInfo } = await key.get();
    return certificatePem(
      { ...validity, subject: encodeSubject(subject, "go"), publicKeyInfo, extensions },
      signer.key,
      signer.certificate,
    );
  });
}
