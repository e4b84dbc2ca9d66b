/** Cheap tests that accept whatever the formats of commands accept. Each is a list of signs that must all be there. */

const CONTAINER_TOOL = /\b(?:docker|podman|nerdctl)\b|\bimage["']?[ \t]*:/;
const DASH = "[-\\u2010-\\u2015\\u2212\\uff0d]";
const GAP = `["']?[\\s\\\\,]{1,200}["']?`;

const RANCHER_COMMANDS = [
  [/(?<!github\.com\/)\brancher\/rancher(?:-agent)?(?![\w/-])/, CONTAINER_TOOL],
  [/system-agent-install\.sh/],
  [
    /\bhelm3?\b/i,
    /\b(?:install|upgrade|template)\b/,
    /(?<!\.com|\/etc|\/lib)\/rancher(?![\w/-])|\brancher-\S{1,60}\.tgz|--repo\b[^]{0,500}\brancher\b|\srancher\s[^]{0,500}--repo\b/,
  ],
  [/kubectl/i, /\bcreate\b/, /\bsecret\b/, /cattle-system|tls-rancher-ingress|\btls-ca\b/],
];

const ETCD_COMMANDS = [
  [new RegExp(`(?<![\\w.-])etcd${GAP}(?:[$\\{]\\S{1,100}${GAP}){0,3}${DASH}{1,2}[a-z]`)],
  [/etcd[:@][\w${]|\/etcd\s/, /\b(?:docker|podman|nerdctl)\s+(?:container\s+)?(?:run|create)\b/],
  [/etcdctl/i, /\bmember\s+add\b/],
];

const SIGNING_COMMANDS = [[/openssl/i, /\bx509\b/, new RegExp(`\\s${DASH}{1,2}req\\b`)]];

const hasAny = (marks: readonly (readonly RegExp[])[], text: string): boolean =>
  marks.some((signs) => signs.every((sign) => sign.test(text)));

const mightRunEtcd = (text: string): boolean => hasAny(ETCD_COMMANDS, text);

export const mightHoldCommands = (text: string): boolean =>
  hasAny(RANCHER_COMMANDS, text) || mightRunEtcd(text) || hasAny(SIGNING_COMMANDS, text);
