import { printable } from "../base/foreign-text";
import { Refusal } from "../base/refusal";
import type { DescribeSourceParams, ReadInputParams, ReadInputResult, SourceDescription } from "../common/issuance";
import { certificatesIn, inventoryOf, pathOf } from "../domains/certificates/inventory";
import { matchingKeyOf } from "../domains/certificates/partners";
import { formatName } from "../pki/name";
import type { Snapshot } from "../workspace/snapshot";
import { certificatesOfCluster } from "./cluster-requests";
import { extraEtcdNames } from "./etcd-extras";
import type { Files } from "./files";
import { describeNames, namesIn, readNames } from "./names";
import { hostInCommonName } from "./request";
import { commonNameIn, readSubject } from "./subject";

/** What a form needs before there is a job: checks as the user types, and values to fill in. */

export function readInput({ as, text }: ReadInputParams): ReadInputResult {
  try {
    if (as === "names") {
      const names = readNames([text]);
      return { reading: describeNames(names), names: names.map((name) => name.text) };
    }
    const subject = readSubject(text);
    const host = hostInCommonName(commonNameIn(subject));
    return { reading: printable(formatName(subject.map((part) => [part]))), names: host ? [host.text] : [] };
  } catch (error) {
    if (error instanceof Refusal) return { problem: error.message };
    throw error;
  }
}

export function describeSource(
  source: DescribeSourceParams,
  files: Files,
  snapshotFor: (path: string) => Snapshot,
): SourceDescription {
  if ("cluster" in source) {
    const members = certificatesOfCluster(files, source.cluster).listed.filter(({ kind }) => kind === "etcd");
    return { names: extraEtcdNames(files, source.requestFolder, members).map(({ text }) => text) };
  }
  const [{ certificate }] = files.certificates(source.certificate, source.offset);
  const block = certificatesIn(inventoryOf(files.read(source.certificate))).find(
    (other) => other.certificate.sha256 === certificate.sha256,
  );
  const key = block && matchingKeyOf(block, snapshotFor(source.certificate));
  return { names: namesIn(certificate).map(({ text }) => text), key: key && pathOf(key) };
}
