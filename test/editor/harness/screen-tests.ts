import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Screen } from "../screen/support/screen";
import { withCodeServer } from "./code-server";
import { testsOf } from "./registry";
import { outcomeOf, type Report } from "./report";
import { testFilesIn } from "./test-files";

const SCREENSHOTS = "test-results/editor";
const SETTINGS = {
  "security.workspace.trust.enabled": true,
  // With no question asked, the folder stays untrusted.
  "security.workspace.trust.startupPrompt": "never",
  "workbench.editor.enablePreview": false,
  "editor.minimap.enabled": false,
};

interface Options {
  folder: string;
  vsix: string;
  codeServer: string;
  isWanted: (path: string) => boolean;
  report: Report;
  /** Runs the tests of `screen/LOCALE/` instead, with that display language. */
  locale?: string;
}

/** Runs the tests of `screen/` as a user would see them: the installed .vsix, on the examples, in Restricted Mode. */
export async function runScreenTests({ folder, vsix, codeServer, isWanted, report, locale }: Options) {
  const files = testFilesIn(locale ? `screen/${locale}` : "screen").filter(isWanted);
  if (files.length === 0) return;
  const workspace = join(folder, "examples");
  cpSync("examples", workspace, { recursive: true });
  if (!locale) rmSync(SCREENSHOTS, { recursive: true, force: true });
  await withCodeServer(
    { prefix: codeServer, folder, vsix, settings: SETTINGS, locale },
    async ({ page, openFolder }) => {
      const screen = new Screen(page, workspace, SCREENSHOTS);
      await openFolder(workspace);
      await screen.ready();
      for (const file of files) {
        for (const { name, body } of await testsOf(file, () => import(`../${file}`))) {
          const outcome = await outcomeOf(name, () => body(screen));
          if (outcome.failure !== undefined) await screen.shoot(`failed-${name.replace(/\W+/g, "-")}`);
          report.add(outcome);
          await screen.reset();
        }
      }
    },
  );
}
