import { lazy } from "../base/lazy";
import { certificates } from "../domains/certificates/format";
import { log } from "../domains/logs/format";
import { etcdCommands } from "../domains/etcd/format";
import { signingCommands } from "../domains/openssl/signing/format";
import { opensslCnf } from "../domains/openssl/format";
import { chartCommands, chartSecret, chartValues } from "../domains/rancher/chart/format";
import { provisioningCluster } from "../domains/rancher/provisioning/format";
import { rancherCommands, rancherCompose } from "../domains/rancher/docker/format";
import { rke1Cluster } from "../domains/rke1/format";
import { rke1State } from "../domains/rke1/state-format";
import { authorityFile } from "../domains/rke2/ca-folder/format";
import { k3sConfig, rke2Config } from "../domains/rke2/format";
import { helmChartConfig } from "../domains/rke2/helm-chart-config/format";
import { serviceEnvironment } from "../domains/rke2/proxy/format";
import { registries } from "../domains/rke2/registries/format";
import type { Format } from "../workspace/domain";
import type { RuleInfo } from "../workspace/rule";
import { configFormat } from "./config/format";
import { OWN_RULES } from "./own-rules";

/** The first that recognises a fragment gets it. Guests come on top. */
export const FORMATS: readonly Format[] = [
  configFormat({ ruleIds: () => [...rulesById().keys()], kinds: () => kinds() }),
  // Early, so that no other format parses megabytes of log.
  log,
  rke1State,
  rke1Cluster,
  opensslCnf,
  rke2Config,
  k3sConfig,
  registries,
  serviceEnvironment,
  provisioningCluster,
  helmChartConfig,
  rancherCompose,
  rancherCommands,
  chartValues,
  chartSecret,
  chartCommands,
  etcdCommands,
  signingCommands,
  certificates,
  authorityFile,
];

export const kinds = (): string[] => FORMATS.map((format) => format.kind);

export const formatOfKind = (kind: string): Format | undefined => FORMATS.find((format) => format.kind === kind);

export const rulesById = lazy((): ReadonlyMap<string, RuleInfo> => {
  const rules = [...FORMATS.flatMap((format) => format.rules), ...OWN_RULES];
  return new Map(rules.map((rule) => [rule.id, rule]));
});
