import { expect, test } from "vitest";
import { generatedCnfs, requestByOpenssl } from "../../support/generated-cnf";
import { analyseText } from "../../support/marked";
import { makeRsaKey } from "../../support/openssl";

test("a generated file gets an error exactly when openssl req refuses it", { timeout: 120_000 }, () => {
  const key = makeRsaKey(1024);
  const verdicts = generatedCnfs(1).map(({ added, text }) => ({
    added,
    refusal: requestByOpenssl({ "openssl.cnf": text }, key).refusal,
    errors: analyseText(text, { name: "openssl.cnf" })
      .findings.filter(({ severity, rule }) => severity === "error" && rule !== "openssl/go-refuses")
      .map(({ message }) => message),
  }));
  expect(verdicts.filter(({ refusal, errors }) => (refusal !== undefined) !== errors.length > 0)).toEqual([]);
  const refused = verdicts.filter(({ refusal }) => refusal !== undefined).length / verdicts.length;
  expect(refused).toBeGreaterThan(0.3);
  expect(refused).toBeLessThan(0.7);
});
