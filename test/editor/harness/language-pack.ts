import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** VS Code takes a display language only from a language pack. An empty one will do, and leaves its own text in English. */
export function installEmptyLanguagePack(profileFolder: string, locale: string) {
  const userData = join(profileFolder, "data");
  const pack = join(profileFolder, "extensions", "test.language-pack-0.0.1");
  const translations = join(pack, "main.i18n.json");
  const localization = {
    languageId: locale,
    languageName: locale,
    translations: [{ id: "vscode", path: "./main.i18n.json" }],
  };
  const manifest = {
    publisher: "test",
    name: "language-pack",
    version: "0.0.1",
    engines: { vscode: "*" },
    contributes: { localizations: [localization] },
  };
  const extensions = [{ extensionIdentifier: { id: "test.language-pack" }, version: "0.0.1" }];
  for (const folder of [userData, pack]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(pack, "package.json"), JSON.stringify(manifest));
  writeFileSync(translations, JSON.stringify({ version: "1.0.0", contents: {} }));
  writeFileSync(
    join(userData, "languagepacks.json"),
    JSON.stringify({ [locale]: { hash: "0", label: locale, extensions, translations: { vscode: translations } } }),
  );
}
