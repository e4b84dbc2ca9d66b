import assert from "node:assert/strict";
import { test } from "../support/screen";

test("in a Chinese editor, findings, key descriptions and commands are Chinese", async (screen) => {
  await screen.open("rke1/cluster.yml");
  await screen.language("RKE YAML");
  await screen.editor.locator(".squiggly-error").first().waitFor();
  assert.match(await screen.hover("master", "rke1/invalid-value"), /"master".*\p{Script=Han}.*controlplane/u);
  await screen.shoot("chinese-finding");
  assert.match(await screen.hover("kubernetes_version", "类型"), /\p{Script=Han}/u);
  await screen.command("RKE Doctor: 创建 CA");
  await screen.page.locator(".quick-input-message", { hasText: "通用名称" }).waitFor();
  await screen.shoot("chinese-wizard");
});
