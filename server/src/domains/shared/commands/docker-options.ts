import { arityOf, type FlagSyntax } from "./flags";

const WITH_VALUE = `add-host annotation attach blkio-weight blkio-weight-device cap-add cap-drop cgroup-parent cgroupns
  cidfile cpu-count cpu-percent cpu-period cpu-quota cpu-rt-period cpu-rt-runtime cpu-shares cpus cpuset-cpus cpuset-mems
  detach-keys device device-cgroup-rule device-read-bps device-read-iops device-write-bps device-write-iops dns dns-opt
  dns-option dns-search domainname entrypoint env env-file expose gpus group-add health-cmd health-interval health-retries
  health-start-interval health-start-period health-timeout hostname io-maxbandwidth io-maxiops ip ip6 ipc isolation
  kernel-memory label label-file link link-local-ip log-driver log-opt mac-address memory memory-reservation memory-swap
  memory-swappiness mount name net net-alias network network-alias oom-score-adj pid pids-limit platform publish pull
  restart runtime security-opt shm-size stop-signal stop-timeout storage-opt sysctl tmpfs ulimit user userns uts volume
  volume-driver volumes-from workdir`;

const SWITCHES = `detach disable-content-trust help init interactive no-healthcheck oom-kill-disable privileged publish-all
  quiet read-only rm sig-proxy tty use-api-socket`;

export const RUN_OPTION_NAMES: readonly string[] = `${WITH_VALUE} ${SWITCHES}`.split(/\s+/);

/** Of `docker run` and `docker create`. */
export const RUN_OPTIONS: FlagSyntax = {
  style: "getopt",
  takesValue: arityOf(WITH_VALUE, SWITCHES),
  letters: {
    ...{ a: "attach", c: "cpu-shares", d: "detach", e: "env", h: "hostname", i: "interactive", l: "label" },
    ...{ m: "memory", p: "publish", P: "publish-all", q: "quiet", t: "tty", u: "user", v: "volume", w: "workdir" },
  },
};

/** Those in front of the subcommand. */
export const GLOBAL_OPTIONS: FlagSyntax = {
  style: "getopt",
  takesValue: arityOf("config context host log-level namespace tlscacert tlscert tlskey", "debug tls tlsverify"),
  letters: { c: "context", D: "debug", H: "host", l: "log-level", n: "namespace" },
  isValueOfUnknown: ({ text }) => !/^(?:run|create|container)$/.test(text),
  stopsAtOperand: true,
};
