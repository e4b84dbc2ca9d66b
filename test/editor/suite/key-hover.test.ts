import assert from "node:assert/strict";
import { rangeOf } from "./support/editing";
import { hoverOn } from "./support/features";
import { test } from "./support/runner";
import { HEALTHY, lines } from "./support/samples";

test("gives a key's type, default and first release", async (sandbox) => {
  const document = await sandbox.open("cluster.yml", HEALTHY + lines("    port: 2222"));
  const { markdown, range } = await hoverOn(document, "port");
  assert.match(markdown, /SSH/);
  assert.match(markdown, /string/);
  assert.match(markdown, /Default: `22`/);
  assert.match(markdown, /Since RKE v0\.1\.2/);
  assert.ok(range.isEqual(rangeOf(document, "port")));
});
