import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Hover, MarkupContent } from "vscode-languageserver/node";
import { authority, pemsOf, type Issued } from "../support/issue";
import { inTurns, median, type Benchmark } from "./support/comparison";
import { startMeasured } from "./support/measured-server";

const ROUNDS = 7;
const HOVERS = 150;

/** Opens the file in a new server, waits for its findings, and hovers on each block in turn. Times are in microseconds. */
async function session(cli: string, folder: string, roots: Issued[]) {
  const text = pemsOf(...roots);
  const path = join(folder, "cacerts.pem");
  writeFileSync(path, text);
  const uri = pathToFileURL(path).href;
  const lines = text.split("\n").flatMap((line, index) => (line.includes("BEGIN") ? index + 1 : []));
  const server = await startMeasured({ args: [cli, "lsp", "--stdio"] }, folder);
  try {
    const opened = performance.now();
    await server.diagnosticsAfter("textDocument/didOpen", {
      textDocument: { uri, languageId: "pem", version: 0, text },
    });
    const open = performance.now() - opened;
    const before = await server.usage();
    const waits = [];
    for (let count = 0; count < HOVERS; count++) {
      const index = count % roots.length;
      const position = { line: lines[index], character: 8 };
      const asked = performance.now();
      const hover = await server.request<Hover>("textDocument/hover", { textDocument: { uri }, position });
      waits.push(1000 * (performance.now() - asked));
      assert.ok((hover.contents as MarkupContent).value.includes(`\`CN=Root ${index}\``));
    }
    return { open, wait: median(waits), cpu: (1000 * ((await server.usage()).cpuMs - before.cpuMs)) / HOVERS };
  } finally {
    await server.stop();
  }
}

export const benchmark: Benchmark = {
  title: `A hover in a bundle of 150 certificates, against one in a file of one: medians of ${ROUNDS} rounds`,
  baseline: "File of one",
  async run({ cli, folder }) {
    // The first has expired, so that there is a finding to wait for.
    const roots = Array.from({ length: 150 }, (_, index) =>
      authority({ name: `Root ${index}`, today: new Date(), until: index === 0 ? -1 : 3650 }),
    );
    const rounds = await inTurns(
      ROUNDS,
      () => session(cli, folder, roots),
      () => session(cli, folder, roots.slice(0, 1)),
    );
    const pairs = (key: "open" | "wait" | "cpu") => rounds.map(([a, b]): [number, number] => [a[key], b[key]]);
    return [
      { name: "request to answer", unit: "µs", pairs: pairs("wait"), target: 2 },
      { name: "CPU for each hover", unit: "µs", pairs: pairs("cpu"), target: 2 },
      { name: "opening to findings", unit: "ms", pairs: pairs("open") },
    ];
  },
};
