import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { clusterOf, workshop } from "../support/issuance";
import { skipsWithout } from "../support/programs";
import { findingsIn } from "../support/workspace";

const isAbsent = skipsWithout(
  "etcd and etcdctl",
  [
    ["etcd", "--version"],
    ["etcdctl", "version"],
  ].every(([name, option]) => spawnSync(name, [option]).status === 0),
);
const [FIRST, SECOND, VIRTUAL] = ["127.0.0.11", "127.0.0.12", "127.0.0.100"];
const PATIENCE = { timeout: 60_000, interval: 300 };
// No proxy of the caller's, and none of their ETCD_ variables.
const env = {
  PATH: process.env.PATH,
  ETCDCTL_API: "3",
  ETCD_UNSUPPORTED_ARCH: process.arch === "arm64" ? "arm64" : undefined,
};

async function freeUrl(address: string) {
  const listener = createServer().listen(0, address);
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await promisify(listener.close.bind(listener))();
  return `https://${address}:${port}`;
}

const memberAt = async (name: string, address: string) => ({
  name,
  peer: await freeUrl(address),
  client: await freeUrl(address),
});
type Member = Awaited<ReturnType<typeof memberAt>>;

test.skipIf(isAbsent)(
  "etcd runs on our certificates, takes a member on an extra address, and refuses a namesake CA",
  async () => {
    const shop = workshop({ "cluster.yml": clusterOf(FIRST, SECOND) });
    await shop.succeed(`csr --cluster cluster.yml --out cluster_certs --etcd-san ${VIRTUAL}`);
    await shop.succeed("ca --cn kube-ca --out ca");
    await shop.succeed("sign cluster_certs --ca ca/kube-ca.pem --ca-key ca/kube-ca-key.pem");
    const stemOf = (address: string) => `cluster_certs/kube-etcd-${address.replaceAll(".", "-")}`;

    function start({ name, peer, client }: Member, stem: string, members: Member[], state: string) {
      const tls = ["", "peer-"].flatMap((side) => [
        `${side}cert-file=${stem}.pem`,
        `${side}key-file=${stem}-key.pem`,
        `${side}trusted-ca-file=cluster_certs/kube-ca.pem`,
        `${side}client-cert-auth`,
      ]);
      const flags = [
        ...[`name=${name}`, `data-dir=data/${name}`, `initial-cluster-state=${state}`],
        ...[
          `listen-peer-urls=${peer}`,
          `initial-advertise-peer-urls=${peer}`,
          `listen-client-urls=${client}`,
          `advertise-client-urls=${client}`,
        ],
        `initial-cluster=${members.map((member) => `${member.name}=${member.peer}`).join()}`,
        ...tls,
      ];
      const child = spawn(
        "etcd",
        flags.map((flag) => `--${flag}`),
        { cwd: shop.folder, env, stdio: ["ignore", "ignore", "pipe"] },
      );
      const running = { log: "", exit: once(child, "exit") };
      child.stderr.on("data", (chunk) => (running.log += chunk));
      onTestFinished(async () => void (child.kill("SIGKILL"), await running.exit));
      return running;
    }
    const asClient = [
      "--cacert=cluster_certs/kube-ca.pem",
      "--cert=cluster_certs/kube-node.pem",
      "--key=cluster_certs/kube-node-key.pem",
    ];
    const etcdctl = ({ client }: Member, ...args: string[]) =>
      vi.waitFor(
        async () =>
          (
            await promisify(execFile)("etcdctl", [`--endpoints=${client}`, ...asClient, ...args], {
              cwd: shop.folder,
              env,
            })
          ).stdout,
        PATIENCE,
      );

    const members = [await memberAt("a", FIRST), await memberAt("b", SECOND), await memberAt("c", VIRTUAL)];
    const [a, b, c] = members;
    const founders = [start(a, stemOf(FIRST), [a, b], "new"), start(b, stemOf(SECOND), [a, b], "new")];
    expect(await etcdctl(a, "put", "greeting", "你好")).toBe("OK\n");
    await etcdctl(a, "member", "add", c.name, `--peer-urls=${c.peer}`);

    const sign = (ca: string) =>
      shop.succeed(`sign ${stemOf(SECOND)}-csr.pem --ca ${ca}/kube-ca.pem --ca-key ${ca}/kube-ca-key.pem --force`);
    await shop.succeed("ca --cn kube-ca --out namesake");
    expect(await sign("namesake")).toContain("holds another CA named CN=kube-ca");
    const refused = start(c, stemOf(SECOND), members, "existing");
    expect(await refused.exit).toEqual([1, null]);
    expect(refused.log).toContain("bad certificate");
    await vi.waitFor(
      () => expect(founders[0].log).toContain("x509: certificate signed by unknown authority"),
      PATIENCE,
    );
    const faults = async () =>
      (await findingsIn(shop.folder, "cluster.yml", "cluster_certs")).filter(
        ({ rule, severity }) => rule.startsWith("cert/") && severity !== "info",
      );
    expect(await faults()).toMatchObject([
      { rule: "cert/wrong-issuer", severity: "error", message: expect.stringContaining("unknown authority") },
    ]);

    await sign("ca");
    expect(await faults()).toEqual([]);
    start(c, stemOf(SECOND), members, "existing");
    expect(await etcdctl(c, "get", "greeting", "--print-value-only")).toBe("你好\n");
  },
  240_000,
);
