import { readdirSync } from "node:fs";
import { join } from "node:path";

export const EDITOR_TESTS = join(__dirname, "..");

/** The `*.test.ts` files of a folder, as `folder/name`. A new file needs no registration. */
export const testFilesIn = (folder: string) =>
  readdirSync(join(EDITOR_TESTS, folder))
    .filter((name) => name.endsWith(".test.ts"))
    .sort()
    .map((name) => `${folder}/${name}`);
