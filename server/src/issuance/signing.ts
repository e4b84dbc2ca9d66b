import { t } from "@vscode/l10n";
import { printable } from "../base/foreign-text";
import { Refusal } from "../base/refusal";
import { baseNameOf } from "../common/file-names";
import type { Task } from "../common/issuance";
import {
  API_SERVER,
  keyFileOf,
  KUBE_CA,
  PROXY_CLIENT,
  REQUEST_HEADER_CA,
  requestFileOf,
} from "../domains/rke1/certificate-list";
import { authoritiesOf } from "../domains/rke2/authorities";
import type { Signed } from "../pki/request";
import { isSelfSigned } from "../pki/signature";
import { folderOf, foldersUpFrom, isWithin, joinPath, relativeTo } from "../workspace/paths";
import { scanFolder } from "../workspace/scan";
import { planAuthorityFile, planServiceAccount, requestHeaderSigner, warnOfNamesakes } from "./cluster-folder";
import { ClusterState } from "./cluster-state";
import { DAYS, validityOf } from "./contents";
import { grant, readRequest } from "./grant";
import type { Plan } from "./plan";
import { nameOfSigner, signerInFiles, type Signer } from "./signer";

type Signing = Extract<Task, { kind: "signing" }>;

interface Item {
  readonly path: string;
  readonly request: Signed;
  readonly output: string;
}

const REQUEST_NAME = /(?:[-_.]csr\.pem|\.csr|\.req)$/i;

function requestPaths({ files }: Plan, named: readonly string[]): string[] {
  const { host } = files.workspace;
  const paths = named.flatMap((top) => {
    if (host.stat(top)?.kind !== "folder") return [top];
    const found = Array.from(scanFolder(host, top), ({ path }) => path).filter((path) => REQUEST_NAME.test(path));
    if (found.length === 0)
      throw new Refusal(t("{0} holds no file named like a request, such as NAME-csr.pem or NAME.csr.", printable(top)));
    return found;
  });
  return [...new Set(paths)];
}

/** `NAME-csr.pem` becomes `NAME.pem`, and any other `NAME.crt`. */
const certificateNameFor = (name: string): string =>
  /[-_.]csr\.pem$/i.test(name) ? name.replace(REQUEST_NAME, ".pem") : `${name.replace(/\.[^.]*$/, "")}.crt`;

function itemsOf(plan: Plan, { requests, folder }: Signing): Item[] {
  const paths = requestPaths(plan, requests);
  // RKE2 has two CAs of one name, which only their folders keep apart.
  const namesClash = new Set(paths.map(baseNameOf)).size < paths.length;
  const top = [...foldersUpFrom(paths[0] ?? "/")].find((above) =>
    paths.every((path) => isWithin(above, folderOf(path))),
  );
  return paths.map((path) => {
    const place =
      folder === undefined
        ? folderOf(path)
        : namesClash
          ? joinPath(folder, relativeTo(top ?? "", folderOf(path)))
          : folder;
    return { path, request: readRequest(plan, path), output: joinPath(place, certificateNameFor(baseNameOf(path))) };
  });
}

const isNamed = ({ path }: Item, name: string): boolean => baseNameOf(path) === requestFileOf(name);

function refuseLeafForProduct({ path, request }: Item): void {
  if (request.basicConstraints?.ca && authoritiesOf("rke2").some(({ stem }) => path.endsWith(`/${stem}.csr`)))
    throw new Refusal(
      t(
        "{0} asks to be a CA of RKE2 or K3s, and is of no use as anything else. Allow CA rights to sign it.",
        printable(path),
      ),
    );
}

/** With another folder for the certificates, a cluster's keys must follow them. */
function copyKey(plan: Plan, { path, output, request }: Item): void {
  const name = keyFileOf(baseNameOf(output).replace(/\.pem$/, ""));
  const [from, to] = [joinPath(folderOf(path), name), joinPath(folderOf(output), name)];
  if (plan.files.exists(to)) {
    if (plan.files.key(to).publicKeyId !== request.publicKeyId)
      plan.warn(t("{0} is not the key of its request, so the pair will not work.", printable(to)));
  } else if (plan.files.exists(from))
    plan.writeKey(to, t("key, from {0}", printable(from)), plan.files.read(from).text);
  else plan.warn(t("{0} is missing. rke needs it beside the certificate.", printable(to)));
}

/** Signs the requests that go into one folder. */
function planFolder(
  plan: Plan,
  task: Signing,
  signer: Signer,
  items: readonly [Item, ...Item[]],
  named: ClusterState | undefined,
): void {
  const { files } = plan;
  const [folder, from] = [folderOf(items[0].output), folderOf(items[0].path)];
  const isForRke = items.some(({ path }) => /^kube-.+-csr\.pem$/.test(baseNameOf(path)));
  const isWholeSet = [API_SERVER, "kube-node"].every((name) => items.some((item) => isNamed(item, name)));
  const state = named ?? ClusterState.near(files, folder) ?? ClusterState.near(files, from);
  warnOfNamesakes(plan, signer, folder, state);
  const proxySigner = items.some((item) => isNamed(item, PROXY_CLIENT))
    ? requestHeaderSigner(plan, [folder, from], signer, state)
    : undefined;
  for (const item of items) {
    const { path, request, output } = item;
    if (output === signer.source || output === path)
      throw new Refusal(
        t("The certificate for {0} would replace {1}. Choose another folder.", printable(path), printable(output)),
      );
    if (!task.allowsAuthority) refuseLeafForProduct(item);
    const own = (isNamed(item, PROXY_CLIENT) && proxySigner) || signer;
    const lastsLong = isForRke || (request.basicConstraints?.ca === true && task.allowsAuthority === true);
    const validity = validityOf(files.now(), task.days, lastsLong ? DAYS.authority : DAYS.leaf, own.certificate);
    if (validity.notAfter > own.certificate.notAfter)
      plan.warn(
        t(
          "{0} expires on {1}, and what it signs stops working then.",
          nameOfSigner(own),
          own.certificate.notAfter.toISOString().slice(0, 10),
        ),
      );
    const { pem, about, isAuthority } = grant(plan, path, request, {
      signer: own,
      validity,
      allowsAuthority: task.allowsAuthority === true,
    });
    // A server sends its intermediates, RKE2 wants a CA's root too, and rke keeps only a file's first certificate.
    const above = isForRke ? [] : own.chain.filter(({ certificate }) => isAuthority || !isSelfSigned(certificate));
    plan.write(
      output,
      own === signer ? about : t("{0}; signed by {1}", about, nameOfSigner(own)),
      [pem, ...above.map((link) => link.pem)].join(""),
    );
    plan.main ??= output;
    if (isWholeSet) copyKey(plan, item);
  }
  if (!isWholeSet) return;
  planAuthorityFile(plan, folder, KUBE_CA, signer);
  if (proxySigner) planAuthorityFile(plan, folder, REQUEST_HEADER_CA, proxySigner);
  planServiceAccount(
    plan,
    folder,
    signer,
    validityOf(files.now(), task.days, DAYS.authority, signer.certificate),
    state,
  );
  plan.note(t("Deploy the folder with: {0}", `rke up --custom-certs --cert-dir ${printable(baseNameOf(folder))}`));
}

function chosenSigner({ files }: Plan, choice: Signing["signer"]): { signer: Signer; state?: ClusterState } {
  if (!("state" in choice)) return { signer: signerInFiles(files, choice.certificate, choice.key) };
  const state = new ClusterState(files, choice.state);
  return { signer: state.signer(KUBE_CA), state };
}

export function planSigning(plan: Plan, task: Signing): void {
  const items = itemsOf(plan, task);
  const { signer, state } = chosenSigner(plan, task.signer);
  plan.note(t("The CA is {0}, from {1}.", nameOfSigner(signer), printable(signer.source)));
  for (const folder of new Set(items.map(({ output }) => folderOf(output)))) {
    const [first, ...rest] = items.filter(({ output }) => folderOf(output) === folder);
    if (first) planFolder(plan, task, signer, [first, ...rest], state);
  }
}
