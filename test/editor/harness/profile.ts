import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const QUIET_AND_OFFLINE = {
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  // code-server saves by itself unless told not to, and the tests are about unsaved edits.
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "telemetry.telemetryLevel": "off",
  "typescript.disableAutomaticTypeAcquisition": true,
  "update.mode": "none",
  "workbench.enableExperiments": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

/** Makes an empty profile in `folder`, and gives the arguments that select it in VS Code and in code-server. */
export function makeProfile(folder: string, settings = {}) {
  const userData = join(folder, "data");
  mkdirSync(join(userData, "User"), { recursive: true });
  writeFileSync(join(userData, "User", "settings.json"), JSON.stringify({ ...QUIET_AND_OFFLINE, ...settings }));
  return [`--user-data-dir=${userData}`, `--extensions-dir=${join(folder, "extensions")}`];
}
