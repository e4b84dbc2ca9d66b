import * as vscode from "vscode";
import {
  CA_CHECKSUM_REQUEST,
  CLUSTER_REQUESTS_COMMAND,
  CONFIG_REQUEST_COMMAND,
  RENEW_COMMAND,
} from "../../../server/src/common/issuance";
import { OPENSSL_LANGUAGE_ID } from "../../../server/src/common/protocol";
import { plainMessage, registerCommand } from "../commands/register";
import { pathOf, SERVED_SCHEMES } from "../documents";
import type { ReadOnlyDocuments } from "../read-only-documents";
import type { Server } from "../server";
import { Questions, shortPath } from "./questions";
import {
  askForClusterRequests,
  askForRenewal,
  askForRequest,
  askForRequestFromConfig,
  CERTIFICATE_FILES,
} from "./requests";
import { Runner } from "./runner";
import { askForAuthority, askForRancher, askForSigning } from "./signing";
import { Wizard } from "./wizard";

const { t } = vscode.l10n;

/** A menu passes a URI, and a lens or a quick fix its text. */
const pathIn = (given: unknown): string | undefined =>
  given instanceof vscode.Uri ? pathOf(given) : typeof given === "string" ? pathOf(vscode.Uri.parse(given)) : undefined;

function activeIf(fits: (document: vscode.TextDocument) => boolean): { path: string; offset: number } | undefined {
  const { document, selection } = vscode.window.activeTextEditor ?? {};
  if (!document || !selection || !SERVED_SCHEMES.includes(document.uri.scheme) || !fits(document)) return undefined;
  return { path: pathOf(document.uri), offset: document.offsetAt(selection.active) };
}

const activeCertificate = (): ReturnType<typeof activeIf> =>
  activeIf((document) => /-BEGIN CERTIFICATE-|LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0t/.test(document.getText()));

async function copyChecksum(server: Server, given: unknown): Promise<void> {
  const title = t("Copy CA Checksum");
  const path =
    pathIn(given) ??
    activeIf(({ languageId }) => languageId === "pem")?.path ??
    (await Wizard.run(title, (wizard) =>
      new Questions(wizard, server).file(t("Which file does Rancher read as cacerts.pem?"), CERTIFICATE_FILES),
    ));
  const checksum = await server.request<string>(CA_CHECKSUM_REQUEST, { path });
  await vscode.env.clipboard.writeText(checksum);
  void vscode.window.showInformationMessage(
    plainMessage(t("Copied the --ca-checksum of {0}: {1}", shortPath(path), checksum)),
  );
}

export function registerIssuance(server: Server, documents: ReadOnlyDocuments): vscode.Disposable {
  const runner = new Runner(server, documents);
  return vscode.Disposable.from(
    registerCommand("rkeDoctor.generateCsr", () => runner.run(t("Generate CSR"), askForRequest)),
    registerCommand(CONFIG_REQUEST_COMMAND, (given) => {
      const path = pathIn(given) ?? activeIf(({ languageId }) => languageId === OPENSSL_LANGUAGE_ID)?.path;
      return runner.run(t("Generate CSR from openssl.cnf"), (ask) => askForRequestFromConfig(ask, path));
    }),
    registerCommand(RENEW_COMMAND, (given, offset, names) => {
      const source =
        pathIn(given) === undefined
          ? activeCertificate()
          : { path: pathIn(given), offset: typeof offset === "number" ? offset : undefined };
      const missing = Array.isArray(names) ? names.map(String) : [];
      return runner.run(t("Generate CSR from Certificate"), (ask) =>
        askForRenewal(ask, source?.path, source?.offset, missing),
      );
    }),
    registerCommand(CLUSTER_REQUESTS_COMMAND, (given) =>
      runner.run(t("Generate Cluster CSRs"), (ask) => askForClusterRequests(ask, pathIn(given))),
    ),
    registerCommand("rkeDoctor.signCsrs", (given, selected) => {
      const paths = (Array.isArray(selected) ? selected : [given]).flatMap((uri) => pathIn(uri) ?? []);
      return runner.run(t("Sign CSRs with CA"), (ask) => askForSigning(ask, paths));
    }),
    registerCommand("rkeDoctor.createCa", () => runner.run(t("Create CA"), askForAuthority)),
    registerCommand("rkeDoctor.createRancherCertificates", () =>
      runner.run(t("Create Rancher Certificates"), askForRancher),
    ),
    registerCommand("rkeDoctor.copyCaChecksum", (given) => copyChecksum(server, given)),
  );
}
