import { build, type BuildOptions, type Plugin } from "esbuild";
import { chmodSync, writeFileSync } from "node:fs";
import { thirdPartyNotices } from "./notices";

/** `cli.js` loads one of these. */
const HALVES = { command: "server/src/cli/main.ts", server: "server/src/lsp/main.ts" };

/** Modules that are bundled apart, so that they cost nothing until `import()` asks for them. */
const ON_DEMAND = {
  "yaml-service": "server/src/features/yaml-service.ts",
  pkcs12: "server/src/pki/pkcs12.ts",
  "language-client": "client/src/language-client.ts",
};

const keepOnDemandApart: Plugin = {
  name: "keep-on-demand-apart",
  setup(bundler) {
    const filter = new RegExp(`^\\./(${Object.keys(ON_DEMAND).join("|")})$`);
    bundler.onResolve({ filter }, ({ path, kind }) =>
      kind === "dynamic-import" ? { path: `${path}.js`, external: true } : undefined,
    );
  },
};

/** yaml-language-server imports Prettier for formatting, which we do not offer. */
const leaveOutPrettier: Plugin = {
  name: "leave-out-prettier",
  setup(bundler) {
    bundler.onResolve({ filter: /^prettier(\/|$)/ }, ({ path }) => ({ path, namespace: "empty" }));
    bundler.onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "module.exports = {};" }));
  },
};

const debug = process.argv.includes("--debug");
const options: BuildOptions = {
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  // The UMD builds of yaml-language-server's dependencies hide their imports from a bundler.
  mainFields: ["module", "main"],
  supported: { "dynamic-import": false },
  external: ["vscode"],
  minify: !debug,
  sourcemap: debug,
  metafile: true,
  logLevel: "warning",
  plugins: [keepOnDemandApart, leaveOutPrettier],
};

async function main(): Promise<void> {
  const results = await Promise.all([
    build({ ...options, entryPoints: { extension: "client/src/extension.ts", ...HALVES, ...ON_DEMAND } }),
    build({ ...options, entryPoints: { cli: "server/src/main.ts" }, banner: { js: "#!/usr/bin/env node" } }),
  ]);
  chmodSync("dist/cli.js", 0o755);
  writeFileSync("dist/THIRD-PARTY-NOTICES.txt", thirdPartyNotices(results.flatMap(({ metafile }) => metafile ?? [])));
}

void main();
