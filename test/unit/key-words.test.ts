import { expect, test } from "vitest";
import { mightHoldCommands } from "../../server/src/common/command-marks";
import { hasKeyWord } from "../../server/src/common/key-words";
import { mightBeChartSecret, mightBeChartValues, mightBeProvisioning } from "../../server/src/common/rancher-marks";
import { mightBeRke1 } from "../../server/src/common/rke1-marks";
import { mightBeRke2 } from "../../server/src/common/rke2-marks";
import { chartCatalogue } from "../../server/src/domains/rancher/chart/catalogue";
import { optionsOf } from "../../server/src/domains/rke2/options";
import { CASES } from "../support/cases";

const hasMark = (text: string) =>
  [mightBeRke1, mightBeRke2, mightBeChartValues].some((fits) => fits("/a.yaml", text)) ||
  [mightBeProvisioning, mightBeChartSecret, mightHoldCommands].some((fits) => fits(text));

const keys = [...optionsOf(undefined).byName.keys(), ...chartCatalogue().root.fields.keys()];
const fewLines = CASES.flatMap(({ files }) => Object.values(files)).flatMap((text) =>
  text.split("\n").flatMap((line, index, lines) => [line, lines.slice(index, index + 3).join("\n")]),
);

test.each([
  ["each key of RKE2, K3s and the chart", keys.map((key) => `${key}: a\n${key}: b\n`)],
  ["any one or three lines of a case", fewLines],
])("what fits a mark has a key word: %s", (_, texts) => {
  const marked = texts.filter(hasMark);
  expect(marked.length).toBeGreaterThan(50);
  expect(marked.filter((text) => !hasKeyWord(text))).toEqual([]);
});

test.each([
  ["cni", true],
  ["生产 PrivateCA", true],
  ["x:9345", true],
  ["port: 80\nancher: 2anchez\n", false],
  ["", false],
  [`${"长".repeat(30_000)} rke2`, true],
])("text %# has a key word or not", (text, expected) => expect(hasKeyWord(text)).toBe(expected));
