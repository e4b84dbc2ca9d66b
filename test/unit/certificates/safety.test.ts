import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { applyEdits } from "../../../server/src/base/edit";
import { canIgnoreHere, ignoreHere } from "../../../server/src/features/fixes";
import { authority, keyPem, rsaKey, server } from "../../support/issue";
import { analyseText } from "../../support/marked";
import { wrap } from "../../support/openssl";
import { base64, eachLine, escaped, indented } from "../../support/pem-hover";
import { cli, makeFolder } from "../../support/workspace";
import { secret } from "./marks";

const expired = server(authority(), { until: -1 }).pem;

describe("ignore here", () => {
  test.each([
    ["a PEM file", "a.pem", expired],
    ["base64", "a.yaml", secret("data", `tls.crt: ${base64(expired)}`)],
    ["wrapped base64", "a.yaml", secret("data", `tls.crt: |\n    ${wrap(base64(expired), 76).join("\n    ")}`)],
    [
      "a block's second certificate",
      "a.yaml",
      `- cert: |\n${indented(authority({ name: "Other" }).pem + expired, "    ")}  next: 1\n`,
    ],
    ["a quoted string", "a.yaml", `cert: "${escaped(expired)}"\n`],
  ])("silences a finding in %s and changes no value", (_, name, text) => {
    const analysis = analyseText(text, { name });
    expect(analysis.findings.map((finding) => canIgnoreHere(analysis, finding))).toEqual([true]);
    const ignored = applyEdits(text, ignoreHere(analysis, analysis.findings[0]).edits);
    expect(analyseText(ignored, { name }).findings).toEqual([]);
    if (name === "a.pem") expect(ignored).toBe(`# rke-doctor: ignore cert/expired\n${text}`);
    else expect(parse(ignored)).toEqual(parse(text));
  });

  test("covers one value only", () => {
    const value = (key: string) => `${key}: |\n${indented(expired)}`;
    const text = `# rke-doctor: ignore cert/expired\n${value("a")}${value("b")}`;
    expect(analyseText(text, { name: "a.yaml" }).findings).toMatchObject([
      { at: { start: text.lastIndexOf("-----BEGIN") } },
    ]);
  });

  test.each([
    ["JSON", "a.json", JSON.stringify({ cert: expired }, null, 2)],
    ["JSON with no ending", "config", JSON.stringify({ cert: expired }, null, 2)],
    ["a state file", "cluster.rkestate", JSON.stringify({ certificatePEM: expired }, null, 2)],
    ["a CA file, which is hashed", "cacerts.pem", expired],
    [
      "the body of a block",
      "a.pem",
      eachLine(server(authority()).pem, (line, index) => (index === 2 ? `${line}!` : line)),
    ],
    ["a block in a list", "a.yaml", `certs:\n  - |\n${indented(expired, "    ")}`],
    ["a here-document", "a.sh", `cat > tls.crt <<EOF\n${expired}EOF\n`],
  ])("is not offered in %s", (_, name, text) => {
    const analysis = analyseText(text, { name });
    expect(analysis.findings.map((finding) => canIgnoreHere(analysis, finding))).toEqual([false]);
  });
});

describe("no output shows a part of a key", () => {
  const privateKey = rsaKey();
  const key = keyPem(privateKey);
  const stranger = server(authority(), { today: new Date() }).pem;
  const shortLines = key.replace(/^[\w+/=]{17,}$/gm, (line) => wrap(line, 16).join("\n"));

  test.each([
    ["on one line", "tls.key", key.replaceAll("\n", " ")],
    ["with a foreign character", "tls.key", eachLine(shortLines, (line, index) => (index === 40 ? `${line}!` : line))],
    ["joined to a certificate", "all.pem", stranger.trimEnd() + key.replaceAll("\n", "")],
    ["with a body on its END line", "tls.key", shortLines.replace("\n-----END", "-----END")],
    ["under a certificate's label", "tls.crt", escaped(key.replaceAll("PRIVATE KEY", "CERTIFICATE"))],
    ["in base64", "tls.key", wrap(base64(key), 32).join("\n")],
    ["in DER", "tls.key", privateKey.export({ format: "der", type: "pkcs1" })],
    ["beside a certificate in JSON", "a.json", JSON.stringify({ key: shortLines, cert: stranger })],
    [
      "beside one in a Secret",
      "a.yaml",
      `kind: Secret\ndata: { tls.key: ${base64(key)}, tls.crt: ${base64(stranger)} }\n`,
    ],
    ["in one value with one", "a.yaml", secret("data", `tls.crt: ${base64(key + stranger)}`)],
  ])("%s", async (_, name, content) => {
    const folder = makeFolder({ [name]: content });
    const pieces = [key.replace(/-----.*-----|\n/g, ""), base64(key).slice(40)].flatMap((text) => text.match(/.{8}/g)!);
    for (const format of ["text", "json"]) {
      const { out, err } = await cli(folder, ["check", "--format", format, name]);
      expect(out).toContain("cert/");
      expect(pieces.filter((piece) => (out + err).includes(piece))).toEqual([]);
      expect(out).not.toContain("\ufffd");
    }
  });

  test("and --fix keeps the key whole", async () => {
    const folder = makeFolder({ "tls.key": indented(key) });
    expect((await cli(folder, ["check", "--fix"])).status).toBe(0);
    expect(readFileSync(join(folder, "tls.key"), "utf8")).toBe(key);
  });
});
