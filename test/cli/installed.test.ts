import { execSync, spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { version } from "../../package.json";
import { makeFolder, NODES } from "../support/workspace";

test("the packed command works outside the checkout, with no dependency", () => {
  const folder = makeFolder({ "package.json": "{}", "cluster.yml": `${NODES}network: { plugin: x }\n` });
  execSync(`npm pack --ignore-scripts --pack-destination "${folder}"`, { stdio: "pipe" });
  execSync(`npm install --offline ./rke-doctor-${version}.tgz`, { cwd: folder, stdio: "pipe" });
  expect(readdirSync(join(folder, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["rke-doctor"]);

  expect(readdirSync(join(folder, "node_modules/rke-doctor/schemas"))).toEqual(readdirSync("schemas"));
  expect(readdirSync(join(folder, "node_modules/rke-doctor/dist"))).toContain("THIRD-PARTY-NOTICES.txt");
  const run = (args: string, input = "", LC_ALL = "C") =>
    spawnSync(`"${join(folder, "node_modules/.bin/rke-doctor")}" ${args}`, {
      cwd: folder,
      shell: true,
      input,
      encoding: "utf8",
      env: { ...process.env, FORCE_COLOR: "", LC_ALL },
    });
  expect(run("--version").stdout).toBe(`${version}\n`);
  expect(run("--help", "", "zh_CN.UTF-8").stdout).toContain("证书");
  expect(run("check")).toMatchObject({ status: 1, stdout: expect.stringMatching(/^cluster\.yml:5:20: error: /) });
  expect(run("check -", NODES)).toMatchObject({ status: 0, stdout: "No findings. Files checked: 1.\n" });
});
