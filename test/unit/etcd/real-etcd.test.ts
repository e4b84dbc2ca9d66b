import { spawn, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { analyseText } from "../../support/marked";
import { skipsWithout } from "../../support/programs";

async function freePorts(): Promise<number[]> {
  const servers = [createServer(), createServer()];
  await Promise.all(servers.map((server) => new Promise<void>((done) => server.listen(0, "127.0.0.1", done))));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => new Promise((done) => server.close(done))));
  return ports;
}

/** Whether a member comes up. One that does is stopped at once. */
function starts(command: string): Promise<boolean> {
  const cwd = mkdtempSync(join(tmpdir(), "etcd-"));
  const child = spawn("sh", ["-c", command], { cwd, env: { PATH: process.env.PATH } });
  let log = "";
  const isUp = () => /ready to serve client requests/.test(log);
  child.stderr.on("data", (chunk) => {
    log += chunk;
    if (isUp()) child.kill("SIGKILL");
  });
  return new Promise((done) =>
    child.on("close", () => {
      rmSync(cwd, { recursive: true });
      done(isUp());
    }),
  );
}

// Each is added to a sound member on loopback, whose URLs are CLIENT and PEER.
test.skipIf(skipsWithout("etcd", spawnSync("etcd", ["--version"]).status === 0)).each([
  ["--initial-cluster a=PEER, --client-cert-auth=false -cipher-suites TLS_AES_128_GCM_SHA256", undefined],
  ["--listen-client-urls ' CLIENT'", undefined],
  ["--nmae a", "etcd/unknown-flag"],
  ["--enable-pprof true", "etcd/stray-argument"],
  ["--cors a, b", "shell/space-after-comma"],
  ["–cors a", "shell/typographic-dash"],
  ["--initial-cluster-state old", "etcd/invalid-value"],
  ["--heartbeat-interval 1s", "etcd/invalid-value"],
  ["--election-timeout 49", "etcd/election-timeout"],
  ["--election-timeout 50001", "etcd/election-timeout"],
  ["--cipher-suites AES128-SHA", "etcd/unknown-cipher-suite"],
  ["--advertise-client-urls CLIENT/", "etcd/invalid-url"],
  ["--advertise-client-urls CLIENT,", "etcd/invalid-url"],
  ["--listen-client-urls http://:1", "etcd/listen-address"],
  ["--listen-client-urls PEER", "etcd/port-clash"],
  ["--listen-peer-urls https://127.0.0.1:0", "etcd/missing-key-pair"],
  ["--initial-cluster ' a=PEER'", "etcd/name-not-in-cluster"],
  ["--initial-cluster a=PEER,b=PEER", "etcd/duplicate-peer-url"],
  ["--initial-cluster a=CLIENT", "etcd/peer-url-mismatch"],
])("etcd refuses %s only if we do", async (flags, rule) => {
  const [client, peer] = await freePorts();
  const command = `exec etcd --name a --heartbeat-interval 10 --election-timeout 50 --initial-cluster a=PEER \\
    --listen-client-urls CLIENT --advertise-client-urls CLIENT --listen-peer-urls PEER --initial-advertise-peer-urls PEER ${flags}`
    .replaceAll("CLIENT", `http://127.0.0.1:${client}`)
    .replaceAll("PEER", `http://127.0.0.1:${peer}`);
  const errors = analyseText(command, { name: "start.sh" }).findings.filter(({ severity }) => severity === "error");
  expect(errors.map((error) => error.rule)).toEqual(rule ? [rule] : []);
  expect(await starts(command)).toBe(rule === undefined);
});
