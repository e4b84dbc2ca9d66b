import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { CancellationTokenSource } from "vscode-languageserver/node";
import { clusterOf, workshop } from "../support/issuance";
import { CLI, serverIn } from "../support/lsp-client";
import { makeCertificate } from "../support/openssl";
import { cli, writeFiles } from "../support/workspace";

const REQUEST = "csr --out o --cn x --key-type p256";
const hasModes = process.platform !== "win32";

test("a dry run lists the files and writes none", async () => {
  const shop = workshop();
  expect(await shop.succeed(REQUEST, "--dry-run")).toMatch(
    /^create +o\/x-key.pem +key, EC P-256\ncreate +o\/x-csr.pem/,
  );
  expect(existsSync(join(shop.folder, "o"))).toBe(false);
});

test("a request is replaced only with --force, and a key never", async () => {
  const shop = workshop();
  expect(await shop.succeed(REQUEST)).not.toContain(shop.read("o/x-key.pem").split("\n")[1]);
  const before = shop.contents();
  if (hasModes) expect(statSync(join(shop.folder, "o/x-key.pem")).mode & 0o777).toBe(0o600);
  expect(await shop.run(REQUEST, "--san", "a.test")).toMatchObject({
    status: 2,
    err: expect.stringMatching(/o\/x-csr.pem.*--force/),
  });
  expect((await shop.run("csr --out o --cn x --key-type p384 --force")).err).toMatch(
    /x-key.pem holds another kind of key/,
  );
  expect(shop.contents()).toEqual(before);
  await shop.succeed(REQUEST, "--san", "a.test", "--force");
  expect([shop.read("o/x-key.pem"), shop.request("o/x-csr.pem").names]).toEqual([before["o/x-key.pem"], "DNS:a.test"]);
});

test("on a terminal it asks before it replaces, and offers .gitignore", async () => {
  const shop = workshop({ ".gitignore": "*.log", "o/x-csr.pem": "old" });
  execFileSync("git", ["init", "-q"], { cwd: shop.folder });
  expect((await cli(shop.folder, REQUEST.split(" "), { answers: ["n"] })).status).toBe(2);
  expect(shop.contents("o")).toEqual({ "x-csr.pem": "old" });
  expect((await cli(shop.folder, REQUEST.split(" "), { answers: ["y", "y"] })).status).toBe(0);
  expect(shop.read(".gitignore")).toBe("*.log\n/o/x-key.pem\n");
});

test("--gitignore makes git ignore exactly the new keys", async () => {
  const shop = workshop({ "covered/.gitignore": "*-key.pem\n" });
  const git = (...args: string[]) => execFileSync("git", args, { cwd: shop.folder, encoding: "utf8" });
  git("init", "-q");
  expect(await shop.succeed("ca --cn a --key-type p256 --out covered")).not.toContain("gitignore");
  await shop.succeed("ca --cn a --key-type p256 --gitignore --out", "[x] y");
  expect(git("ls-files", "-z", "--others", "--exclude-standard").split("\0")).toEqual([
    ".gitignore",
    "[x] y/a.pem",
    "covered/.gitignore",
    "covered/a.pem",
    "",
  ]);
  expect(await shop.succeed("ca --cn a --key-type p256 --out open")).toContain("Git does not ignore the new keys");
});

test("a failure at the last file takes back the earlier ones", async () => {
  const shop = workshop({ "o/x-csr.pem": "old" });
  symlinkSync("nowhere", join(shop.folder, "o/x-openssl.cnf"));
  expect(await shop.run(REQUEST, "--force")).toMatchObject({
    status: 2,
    err: expect.stringMatching(/x-openssl.cnf cannot be written: something else is there/),
  });
  expect(shop.contents()).toEqual({ "o/x-csr.pem": "old" });
});

test("a file in the folder's place is named", async () => {
  expect((await workshop({ o: "" }).run(REQUEST)).err).toMatch(/o is not a folder/);
});

test.runIf(hasModes)("a read-only folder is named", () => {
  const shop = workshop();
  cpSync(dirname(CLI), join(shop.folder, "dist"), { recursive: true });
  chmodSync(shop.folder, 0o555);
  // Root may write anywhere.
  const user = process.getuid!() === 0 ? "process.setuid(65534);" : "";
  const { status, stderr } = spawnSync(
    process.execPath,
    ["-e", `${user}require("./dist/cli.js")`, "rke-doctor", ...REQUEST.split(" ")],
    { cwd: shop.folder, encoding: "utf8" },
  );
  chmodSync(shop.folder, 0o755);
  expect([status, stderr]).toEqual([2, expect.stringContaining(`${shop.folder} cannot be written: permission denied`)]);
});

async function plannedCluster() {
  const server = await serverIn({ "cluster.yml": clusterOf("192.0.2.11") }, { handlesCommands: true });
  const folder = join(server.folder, "cluster_certs");
  const job = {
    kind: "cluster-requests",
    cluster: join(server.folder, "cluster.yml"),
    folder,
    etcdNames: [],
    droppedNames: [],
  };
  const { plan } = await server.connection.sendRequest<any>("rkeDoctor/plan", job);
  return { server, folder, params: { job, approved: plan.files } };
}

test("the server answers a hover while it makes keys, and a cancelled run leaves nothing", async () => {
  const { server, folder, params } = await plannedCluster();
  const file = await server.open("a.pem", makeCertificate({ subject: "/CN=hovered" }).replace("BEGIN", "BE¦GIN"));
  await file.hover();
  const cancellation = new CancellationTokenSource();
  const run = server.connection.sendRequest("rkeDoctor/carryOut", params, cancellation.token);
  const outcome = run.catch(({ code }) => code);
  expect(await server.next("rkeDoctor/carryOutProgress")).toMatchObject({ total: 16 });
  expect(await file.hover()).toContain("hovered");
  cancellation.cancel();
  expect(await outcome).toBe(-32800);
  expect(existsSync(folder)).toBe(false);
});

test("the server writes nothing if the folder has changed since the user saw the list", async () => {
  const { server, folder, params } = await plannedCluster();
  writeFiles(folder, { "kube-node-csr.pem": "someone else's" });
  await expect(server.connection.sendRequest("rkeDoctor/carryOut", params)).rejects.toThrow(/^Files have changed/);
  expect(existsSync(join(folder, "kube-apiserver-key.pem"))).toBe(false);
});
