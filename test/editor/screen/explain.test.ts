import assert from "node:assert/strict";
import { test } from "./support/screen";

test("the command lists the rules, and shows the chosen one's page", async (screen) => {
  await screen.open("rke1/cluster.yml");
  await screen.command("RKE Doctor: Explain Rule");
  await screen.page.getByPlaceholder("Choose a rule to explain").waitFor();
  await screen.pick("rke1/even-etcd");
  const page = screen.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  assert.equal(await page.locator("h1").innerText(), "rke1/even-etcd");
  assert.match(await page.locator("body").innerText(), /Why it matters: \w[^]*What to do: \w/);
  await screen.shoot("explain");
});
