import { listFiles, PackageManager } from "@vscode/vsce";
import { execSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";

/** Builds the extension and copies what ships, so that a rebuild in the checkout cannot change a running test. */
export async function packageExtension(folder: string) {
  execSync("npm run --silent package", { stdio: ["ignore", "ignore", "inherit"] });
  const vsix = join(folder, "rke-doctor.vsix");
  const unpacked = join(folder, "extension");
  cpSync("rke-doctor.vsix", vsix);
  for (const path of await listFiles({ packageManager: PackageManager.None })) cpSync(path, join(unpacked, path));
  return { vsix, unpacked };
}
