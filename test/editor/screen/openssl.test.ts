import assert from "node:assert/strict";
import { test } from "./support/screen";

test("a hover on an extension section lists the names that it produces", async (screen) => {
  await screen.open("openssl/etcd.cnf");
  await screen.language("OpenSSL Configuration");
  await screen.editor.locator(".squiggly-warning").first().waitFor();
  assert.match(
    await screen.hover("@alt_names", "produces"),
    /DNS:etcd1\.example\.com.*Lost to a repeated key: 192\.0\.2\.11/s,
  );
  await screen.shoot("openssl-hover");
});

test("typing brings up an extension, and then its values", async (screen) => {
  await screen.open("typing/v3.cnf", "[v3_req]\nbasicConstraints = CA:FALSE\n");
  await screen.language("OpenSSL Configuration");
  await screen.page.keyboard.press("ControlOrMeta+End");
  await screen.page.keyboard.type("ext");
  await screen.page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "extendedKeyUsage" }).waitFor();
  await screen.page.keyboard.press("Tab");
  await screen.page.keyboard.type("s");
  await screen.page.locator(".suggest-widget .monaco-list-row", { hasText: "serverAuth" }).waitFor();
  await screen.shoot("openssl-completion");
});
