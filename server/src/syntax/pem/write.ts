export function writePem(label: string, der: Uint8Array, headers: ReadonlyMap<string, string> = new Map()): string {
  const headerLines = Array.from(headers, ([name, value]) => `${name}: ${value}\n`).join("");
  const body = Buffer.from(der)
    .toString("base64")
    .replace(/.{1,64}/g, "$&\n");
  return `-----BEGIN ${label}-----\n${headerLines && `${headerLines}\n`}${body}-----END ${label}-----\n`;
}
