import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { derOf } from "./openssl";
import { makeFolder } from "./workspace";

/** Lines that people write, right and wrong, by the section that they go to. Only OpenSSL says which is which. */

const rows = (text: string) => text.split(/\n| \| /).flatMap((row) => row.trim() || []);
const each = (key: string, values: string) => rows(values).map((value) => `${key} = ${value}`);
const raw = String.raw;

const SYNTAX = rows(raw`
  # note | ; note | // note | word | key: value | key ＝ value | 【x】 | my key = a | 名 = a | = a | a = b = c | a-b.c/d = e
  a = "b # c" | a = Bob's | a = \$5 | a = $ | a = $host | a = $nowhere | a = $(host) | a = $(host | a = $default::host
  a = $nowhere::host | a = '$nowhere' | a = b # $nowhere | other::a = b | a\ b = c | .pragma dollarid:on | .pragma dollarid
  .pragma abspath:maybe | .pragma = unknown:thing | .include missing.cnf | [unclosed | [a:b] | [a b] c | [节]
`).concat(
  "a = ${host}",
  "a = ${host:-b}",
  "a\u3000= b",
  "a = b\u00a0",
  "\ufeffa = b",
  "a = b \\\n  c",
  "a = b \\ \n  c",
);

const REQUEST = [
  ...each("string_mask", "utf8only | default | pkix | nombstr | MASK:0x2002 | utf8 | UTF8only"),
  ...each("default_md", "sha256 | SHA384 | SHA-512 | sha1 | md5 | sha3-256 | sha265 | default | rsa"),
  ...each("default_bits", "512 | 256 | many"),
  ...each("utf8", "yes | true | no"),
  ...each("x509_extensions", "signing | v3_ca"),
  ...each("req_extensions", "V3_req | names"),
  ...rows("distinguished_name = dn | attributes = none | days = 365 | colour = red | encrypt_key = false"),
];

const SUBJECT = [
  ...each("C", "CN | cn | China | C | 中国 | C_"),
  ...each(
    "O",
    `Example | "A, B" | Bob's | 示例 | ${"示".repeat(22)} | ${"x".repeat(64)} | ${"x".repeat(65)} | $host | ""`,
  ),
  ...each("L", `${"x".repeat(128)} | ${"x".repeat(129)}`),
  ...each("emailAddress", "a@example.com | 甲@example.com"),
  ...each("serialNumber", "12-3 | 12_3"),
  ...rows(
    "0.OU | 1,OU | OU.1 | +OU | cn | CommonName | E | DC | UID | GN | street | postalCode | title | ;O | x.2.5.4.3",
  ).map((key) => `${key} = a`),
  ...rows("2.5.4.3 = a | CN_default = a | CN_max = 64 | subjectAltName = DNS:a | jurisdictionC = USA | title = | OU ="),
];

const ATTRIBUTES = rows(
  "challengePassword = 1234 | challengePassword = | challengePassword_min = 4 | unstructuredName = a | colour = a",
);

const EXTENSIONS = [
  ...each(
    "basicConstraints",
    `CA:FALSE | critical,CA:TRUE | critical, CA:true, pathlen:0 | CA:True | CA:1 | ca:TRUE | CA=TRUE
    CA:TRUE,pathLen:1 | CA:TRUE,pathlen:x | CA:TRUE,pathlen:-1 | CA:TRUE, critical | Critical,CA:TRUE | critical ,CA:y | CA | CA:`,
  ),
  ...each(
    "keyUsage",
    `digitalSignature, keyEncipherment | Digital Signature | crlSign | contentCommitment | serverAuth
    digitalSignature keyEncipherment | digitalSignature, | digitalSignature,,cRLSign | cRLSign，keyCertSign | "" | critical`,
  ),
  ...each(
    "extendedKeyUsage",
    "serverAuth,clientAuth | serverauth | TLS Web Server Authentication | 1.3.6.1.5.5.7.3.1 | digitalSignature | CN | 7.1",
  ),
  ...each("subjectKeyIdentifier", "hash | none | 01:ab | 0 | Hash | critical,hash"),
  ...each("authorityKeyIdentifier", "keyid | keyid:always,issuer | none | keyId"),
  ...each(
    "subjectAltName",
    `DNS:a, IP:192.0.2.1 | critical, @names | @names, DNS:b | DNS:b, @names | @ names | @nowhere | @empty | a | DNS=a
    DNS：a | DNS: | dns:a | IP Address:192.0.2.1 | IP:::1 | DNS:a DNS:b | DNS:a，DNS:b | email:copy | email:move | DNS.1:a | DNS:a, critical`,
  ),
  ...each("issuerAltName", "DNS:a | IP:a | issuer:copy"),
  ...each(
    "authorityInfoAccess",
    "OCSP;URI:http://a | caIssuers;URI:http://a, OCSP;URI:http://b | URI:http://a | ocsp;URI:http://a | OCSP;http://a",
  ),
  ...each("crlDistributionPoints", "URI:http://a | http://a | @names | point | nowhere | names"),
  ...each(
    "certificatePolicies",
    "1.2.3, anyPolicy | ia5org, @policy | @nowhere | @names | @empty | mine | 1.2.3, 1.2.3",
  ),
  ...each(
    "nameConstraints",
    `permitted;DNS:a | excluded;IP:10.0.0.0/255.0.0.0 | permitted;IP:10.0.0.0/8 | permitted;IP:10.0.0.0 | DNS:a`,
  ),
  ...each("policyConstraints", "requireExplicitPolicy:1 | require:1"),
  ...each("inhibitAnyPolicy", "2 | two"),
  ...each("policyMappings", "1.2.3:1.2.4 | 1.2.3"),
  ...each("tlsfeature", "status_request | 17 | stapling | 70000"),
  ...each("nsCertType", "client, server | Server"),
  ...each("1.2.3.4", "DER:05:00 | DER:5 | ASN1:UTF8String:a | ASN1:NULL | ASN1:TEXT:a | critical,ASN1:INT:5 | a"),
  ...rows(`nsComment = "a, b" | noCheck = yes | subjectAltNames = DNS:a | DNS.1 = a | CN = a | copy_extensions = copy
    privateKeyUsagePeriod = 1 | KeyUsage = cRLSign`),
];

const NAMES = [
  ...each(
    "IP.2",
    `192.0.2.2 | 010.1.1.1 | ::1 | ::ffff:1.2.3.4 | 2001:db8::1 | host | 1.2.3 | 1.2.3.4.5 | 1.2.3.256 | 10.0.0.0/24 | 1.2.3.4:80
    [::1] | fe80::1%eth0 | "" | 1.1.1.1,2.2.2.2 | 1.1.1.1 2.2.2.2 | 1.1.1.1 ; vip | 1。1。1。1 | 1::2::3 | 1.2.3.4.`,
  ),
  ...each(
    "DNS.2",
    `*.example.com | 192.0.2.1 | https://a | a:443 | a. | "" | a,b | a*.b | 示例.com | $host.example.com | a ; note`,
  ),
  ...rows("DNS.lb | DNS | dns.2 | DNS2 | DNS_2 | 2.DNS | email.1 | URI.1 | keyUsage").map((key) => `${key} = a`),
  ...rows(`RID.1 = 1.2.3 | RID.1 = a | dirName.1 = directory | dirName.1 = nowhere | dirName.1 = names | otherName.1 = 1.2.3;UTF8:a
    otherName.1 = a | otherName.1 = 1.2.3;a | URI.1 = http://a b/ | IP.2 = 1.1.1.1\u3000`),
];

const SOUND = {
  default: ["host = etcd1"],
  req: ["prompt = no", "distinguished_name = subject", "attributes = attributes", "req_extensions = v3_req"],
  subject: ["CN = kube-etcd"],
  attributes: [],
  v3_req: ["subjectAltName = @names"],
  names: ["DNS.1 = $host", "IP.1 = 192.0.2.1"],
  signing: ["authorityKeyIdentifier = keyid"],
  point: ["fullname = URI:http://a"],
  policy: ["policyIdentifier = 1.2.3", "CPS.1 = http://a"],
  directory: ["O = a"],
  empty: [],
  spare: [],
};

type Addition = readonly [section: keyof typeof SOUND, line: string];

const asQuestion = (line: string) => line.replace(/^(\S+) =/, "$1 = Your answer\n$1_default =");

const ADDITIONS = Object.entries({
  spare: SYNTAX,
  default: rows("oid_section = nowhere | oid_section = empty | string_mask = none | default_md = sha512"),
  req: REQUEST,
  subject: SUBJECT,
  attributes: ATTRIBUTES,
  v3_req: EXTENSIONS,
  names: NAMES,
}).flatMap(([section, lines]) => lines.map((line) => [section, line] as Addition));

const STYLES: ((text: string) => string)[] = [
  (text) => text,
  (text) => text.replaceAll("\n", "\r\n"),
  (text) => `\ufeff${text.trimEnd()}`,
  (text) => text.replaceAll(" = ", "=").replace(/^\[(\w+)\]/gm, "[ $1 ]"),
  (text) => text.replace(/^(?=\w)/gm, "\t").replace(/(?<=\w)$/gm, " # 说明"),
];

function render(additions: readonly Addition[], asks: boolean): string {
  return Object.entries(SOUND)
    .flatMap(([name, sound]) => {
      const lines = [...sound, ...additions.flatMap(([section, line]) => (section === name ? [line] : []))];
      const body = !asks
        ? lines
        : name === "subject"
          ? lines.map(asQuestion)
          : lines.filter((line) => line !== "prompt = no");
      return [...(name === "default" ? [] : [`[${name}]`]), ...body, ""];
    })
    .join("\n");
}

/** Each line above once for each round, in a random style and dialect, and at times beside another. */
export function generatedCnfs(seed: number, rounds = 1): { added: string[]; text: string }[] {
  const setting = fc.record({
    other: fc.oneof(fc.constant([]), fc.constant([]), fc.tuple(fc.constantFrom(...ADDITIONS))),
    style: fc.constantFrom(...STYLES),
    asks: fc.constantFrom(false, false, false, true),
  });
  return fc.sample(setting, { seed, numRuns: ADDITIONS.length * rounds }).map(({ other, style, asks }, index) => {
    const additions = [ADDITIONS[index % ADDITIONS.length], ...other];
    return { added: additions.map(([, line]) => line), text: style(render(additions, asks)) };
  });
}

interface Run {
  name?: string;
  environment?: Record<string, string>;
  /** What is typed at the prompts. Without it, every default is taken. */
  typed?: string[];
  args?: string[];
}

/** What `openssl req -new -config` makes of a file, or what it says when it refuses. */
export function requestByOpenssl(files: Record<string, string>, key: string, run: Run = {}) {
  const { name = "openssl.cnf", environment, typed, args = [] } = run;
  // The size is read only when the command makes the key.
  const keyArgs = /default_bits\s*=\s*(?!\d{4})\S/.test(files[name])
    ? ["-noenc", "-keyout", "new.key"]
    : ["-key", "given.key"];
  const { status, stdout, stderr, error } = spawnSync(
    "openssl",
    ["req", "-new", "-config", name, ...keyArgs, ...(typed ? [] : ["-batch"]), ...args],
    {
      cwd: makeFolder({ ...files, "given.key": key }),
      env: { ...process.env, ...environment },
      input: typed?.map((line) => `${line}\n`).join(""),
      encoding: "utf8",
    },
  );
  if (error) throw error;
  return status === 0 ? { request: derOf(stdout) } : { refusal: stderr };
}
