import type { Certificate } from "../../pki/certificate";
import { MOST_SIGNATURE_CHECKS } from "../../pki/chain";
import { checkSignature, isSelfSigned } from "../../pki/signature";
import { folderOf } from "../../workspace/paths";
import { pathOf, type CertificateBlock } from "./inventory";
import { labelOf } from "./wording";

/** One certificate, however many files hold it. */
export interface CertificateNode {
  readonly certificate: Certificate;
  /** The likeliest original first. */
  readonly copies: [CertificateBlock, ...CertificateBlock[]];
  /** `other-key`: certificates with its issuer's name are here, and none of them made its signature. */
  signature: "holds" | "unchecked" | "self-signed" | "issuer-missing" | "other-key";
  issuer?: CertificateNode;
  readonly children: CertificateNode[];
}

const rankOf = ({ input }: CertificateBlock): number => (input.isWholeFile ? input.blocks.length : 2 ** 30);

function distinct(blocks: readonly CertificateBlock[]): CertificateNode[] {
  const nodes = new Map<string, CertificateNode>();
  for (const block of blocks.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const { certificate } = block;
    const node = nodes.get(certificate.sha256);
    if (node) node.copies.push(block);
    else nodes.set(certificate.sha256, { certificate, copies: [block], signature: "issuer-missing", children: [] });
  }
  return [...nodes.values()];
}

/** Ways to look for a name, the narrowest first: every RKE cluster's CA is called kube-ca. */
const termsFor = (nameId: string, keyId: string | undefined, { copies }: CertificateNode): string[] => [
  ...(keyId === undefined ? [] : [`${nameId} key ${keyId}`]),
  ...new Set(copies.map((block) => `${nameId} in ${folderOf(pathOf(block))}`)),
  nameId,
];

function isAtOrBelow(node: CertificateNode | undefined, ancestor: CertificateNode): boolean {
  while (node && node !== ancestor) node = node.issuer;
  return node !== undefined;
}

function findIssuer(node: CertificateNode, bySubject: ReadonlyMap<string, readonly CertificateNode[]>): void {
  const { certificate } = node;
  for (const term of termsFor(certificate.issuerId, certificate.authorityKeyId, node)) {
    for (const candidate of bySubject.get(term)?.slice(0, MOST_SIGNATURE_CHECKS) ?? []) {
      // Two CAs may have signed each other.
      if (isAtOrBelow(candidate, node)) continue;
      const proof = checkSignature(certificate, candidate.certificate);
      if (proof === "holds" || (proof === "unchecked" && !node.issuer))
        [node.issuer, node.signature] = [candidate, proof];
      if (proof === "holds") return;
      if (!node.issuer) node.signature = "other-key";
    }
  }
}

/** Those that signed others first, so that a bundle of public roots does not bury them. */
const inOrder = (a: CertificateNode, b: CertificateNode): number =>
  Math.sign(b.children.length) - Math.sign(a.children.length) ||
  labelOf(a.certificate).localeCompare(labelOf(b.certificate), "en", { numeric: true }) ||
  pathOf(a.copies[0]).localeCompare(pathOf(b.copies[0]), "en");

/** Puts each certificate under the one whose key signed it, and gives those that are left at the top. */
export function forestOf(blocks: readonly CertificateBlock[]): CertificateNode[] {
  const nodes = distinct(blocks);
  const bySubject = new Map<string, CertificateNode[]>();
  // Of a CA that was reissued with its old key, the one that lasts longest gets the leaves.
  for (const node of nodes.toSorted((a, b) => b.certificate.notAfter.getTime() - a.certificate.notAfter.getTime())) {
    for (const term of termsFor(node.certificate.subjectId, node.certificate.subjectKeyId, node))
      bySubject
        .set(term, bySubject.get(term) ?? [])
        .get(term)
        ?.push(node);
  }
  for (const node of nodes) {
    if (isSelfSigned(node.certificate)) node.signature = "self-signed";
    else findIssuer(node, bySubject);
    node.issuer?.children.push(node);
  }
  for (const { children } of nodes) children.sort(inOrder);
  return nodes.filter(({ issuer }) => !issuer).sort(inOrder);
}

/** Each issuer before what it signed. */
export const nodesIn = (forest: readonly CertificateNode[]): CertificateNode[] =>
  forest.flatMap((node) => [node, ...nodesIn(node.children)]);
