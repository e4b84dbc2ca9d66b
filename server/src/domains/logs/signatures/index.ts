import type { Signature } from "../signature";
import { AGENT_SIGNATURES } from "./agents";
import { CONNECTION_SIGNATURES } from "./connections";
import { ETCD_SIGNATURES } from "./etcd";
import { PROVISIONING_SIGNATURES } from "./provisioning";
import { RKE1_SIGNATURES } from "./rke1";
import { RKE2_SIGNATURES } from "./rke2";
import { SERVER_SIGNATURES } from "./server";
import { TLS_SIGNATURES } from "./tls";

export const SIGNATURES: readonly Signature[] = [
  ...SERVER_SIGNATURES,
  ...AGENT_SIGNATURES,
  ...PROVISIONING_SIGNATURES,
  ...RKE1_SIGNATURES,
  ...RKE2_SIGNATURES,
  ...ETCD_SIGNATURES,
  ...TLS_SIGNATURES,
  ...CONNECTION_SIGNATURES,
];
