import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

// A global install from git, which is how pre-commit installs a hook, runs this without the tools that the build needs.
if (!existsSync("node_modules/esbuild"))
  execSync("npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund", { stdio: "inherit" });
execSync("npm run build --global=false", { stdio: "inherit" });
