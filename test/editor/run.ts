import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageExtension } from "./harness/extension";
import { runHostSuite } from "./harness/host-suite";
import { Report } from "./harness/report";
import { runScreenTests } from "./harness/screen-tests";
import { testFilesIn } from "./harness/test-files";

/** `npm run test:editor -- WORD...` runs only the files whose path below this folder holds one of the words. */
async function main() {
  const words = process.argv.slice(2);
  const isWanted = (path: string) => words.length === 0 || words.some((word) => path.includes(word));
  const codeServer = process.env.CODE_SERVER || undefined;
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "rke-doctor-")));
  const report = new Report();
  try {
    const { vsix, unpacked } = await packageExtension(folder);
    await report.stage("the extension-host suite", () =>
      runHostSuite({ folder: join(folder, "host"), extension: unpacked, codeServer, isWanted, report }),
    );
    if (codeServer) {
      await report.stage("the on-screen tests", () =>
        runScreenTests({ folder: join(folder, "screen"), vsix, codeServer, isWanted, report }),
      );
      await report.stage("the on-screen tests in Chinese", () =>
        runScreenTests({ folder: join(folder, "zh-cn"), vsix, codeServer, isWanted, report, locale: "zh-cn" }),
      );
    } else if (!testFilesIn("screen").some(isWanted)) {
      console.log("The on-screen tests were not asked for.");
    } else if (process.env.CI) {
      report.add({ name: "the on-screen tests", failure: "They need code-server. Set CODE_SERVER to its prefix." });
    } else {
      console.log("skipped: the on-screen tests need code-server. Set CODE_SERVER to its prefix.");
    }
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
  process.exitCode = report.close() ? 0 : 1;
}

void main();
