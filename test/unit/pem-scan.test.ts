import { describe, expect, test } from "vitest";
import { textAt } from "../../server/src/base/span";
import { scanPem } from "../../server/src/syntax/pem";
import { derOf, makePaddedCertificate, makeRsaKey, openssl } from "../support/openssl";
import { eachLine, escaped, indented } from "../support/pem-hover";

const pem = makePaddedCertificate("scan", 2);
const der = derOf(pem);
const kindsIn = (text: string) => scanPem(text).map((block) => block.faults.map((fault) => fault.kind));
const onLine = (at: number, change: (line: string) => string) =>
  eachLine(pem, (line, index) => (index === at ? change(line) : line));

describe("what Go reads has no fault", () => {
  test.each([
    ["as written", pem],
    ["CRLF", pem.replaceAll("\n", "\r\n")],
    ["trailing spaces", pem.replaceAll("\n", " \t\n")],
    ["no final newline", pem.trimEnd()],
    ["text around", `Bag Attributes\n# root\n${pem}the end`],
    ["indented body", eachLine(pem, (line) => (line.startsWith("-") ? line : `  ${line}`))],
    ["one long line", `-----BEGIN CERTIFICATE-----\n${der.toString("base64")}\n-----END CERTIFICATE-----\n`],
    ["blank lines", onLine(2, (line) => `${line}\n`)],
  ])("%s", (_, text) => {
    expect(scanPem(text)).toMatchObject([{ label: "CERTIFICATE", der, faults: [] }]);
  });

  test("a lost line, which only the certificate parser notices", () => {
    expect(scanPem(onLine(2, () => ""))).toMatchObject([{ faults: [], der: { length: der.length - 48 } }]);
  });

  test("headers", () => {
    const key = openssl(["rsa", "-in", "key", "-traditional", "-aes128", "-passout", "pass:test"], {
      key: makeRsaKey(),
    });
    expect(kindsIn(key)).toEqual([[]]);
    expect(scanPem(key)[0]?.headers.get("Proc-Type")).toBe("4,ENCRYPTED");
  });
});

describe("what Go skips has a fault, and its content is recovered", () => {
  test.each([
    ["BOM", `\ufeff${pem}`, ["byte-order-mark"]],
    ["indented", indented(pem), ["indented", "indented"]],
    ["text before BEGIN", `ca=${pem}`, ["text-before"]],
    ["first break lost", pem.replace("\n", ""), ["text-after"]],
    ["last break lost", pem.replace("\n-----END", "-----END"), ["text-before"]],
    ["four dashes", pem.slice(1), ["malformed-marker"]],
    ["typographic dashes", pem.replace("-----END", "—–END"), ["malformed-marker"]],
    ["no END", `${pem.replace(/-----END.*\n/, "")}more words\n`, ["missing-end"]],
    ["another label", pem.replace("END CERTIFICATE", "END PRIVATE KEY"), ["label-mismatch"]],
    ["a shell's percent sign", `${pem.trimEnd()}%`, ["text-after"]],
    ["no-break space", onLine(2, (line) => `\u00a0${line}`), ["bad-character"]],
    ["padding lost", pem.replaceAll("=", ""), ["bad-padding"]],
    ["spaces", pem.replaceAll("\n", " "), ["line-breaks"]],
    ["backslash n", escaped(pem), ["line-breaks"]],
    ["CR only", pem.replaceAll("\n", "\r"), ["line-breaks"]],
    ["no breaks", pem.replaceAll("\n", ""), ["line-breaks"]],
  ])("%s", (_, text, kinds) => {
    expect(kindsIn(text)).toEqual([kinds]);
    expect(scanPem(text)[0]?.der).toEqual(der);
  });
});

test("a lost character leaves nothing to recover", () => {
  expect(scanPem(onLine(2, (line) => line.slice(1)))).toMatchObject([
    { der: undefined, faults: [{ kind: "bad-length" }] },
  ]);
});

test("joined lines spoil both blocks and no later one", () => {
  expect(kindsIn(pem.trimEnd() + pem + pem)).toEqual([["glued"], ["glued"], []]);
});

test("a block with no END does not swallow the next", () => {
  expect(kindsIn(pem.replace(/-----END.*\n/, "") + pem)).toEqual([["missing-end"], []]);
});

test("blocks and faults have positions", () => {
  const text = `# 证书\n${pem}${onLine(2, (line) => `${line}😀`)}`;
  const [first, second] = scanPem(text);
  expect(textAt(text, first!.at)).toBe(pem.trimEnd());
  expect(textAt(text, second!.faults[0]!.at)).toBe("😀");
});

test("a comment that says BEGIN is no block", () => {
  expect(scanPem("--BEGIN TRANSACTION\n--END TRANSACTION\n")).toEqual([]);
});
