import { execSync, spawnSync } from "node:child_process";

execSync("npm run --silent package", { stdio: ["ignore", "ignore", "inherit"] });

console.log("The files in examples/ are wrong on purpose.\n\n$ node dist/cli.js check examples\n");
const { status } = spawnSync(process.execPath, ["dist/cli.js", "check", "examples"], { stdio: "inherit" });
// 1 means findings, which are what the examples are for.
if (status !== 0 && status !== 1) process.exit(status ?? 2);

console.log(`
The extension is packaged as rke-doctor.vsix. To install it:

  code --install-extension rke-doctor.vsix

or run "Extensions: Install from VSIX..." in VS Code. Then open the examples folder.`);
