import assert from "node:assert/strict";
import { test } from "./support/screen";

test("the walkthrough shows a step with its picture, and its button runs the command", async (screen) => {
  const { page } = screen;
  // A narrow editor leaves out the picture.
  const size = page.viewportSize()!;
  await page.setViewportSize({ ...size, width: 1700 });
  await screen.command("Welcome: Open Walkthrough");
  await page.getByPlaceholder("Select a walkthrough").waitFor();
  await screen.pick("RKE Doctor", "Get Started with RKE Doctor");
  await page.locator(".getting-started-step", { hasText: "Request a certificate" }).click();
  const shape = page.frameLocator("iframe.webview").frameLocator("#active-frame").locator("svg circle:visible").first();
  // The page's content policy drops a style attribute, which leaves a shape with a size and no colour.
  assert.notEqual(await shape.evaluate((element) => getComputedStyle(element).stroke), "none");
  await screen.shoot("walkthrough");
  await page.setViewportSize(size);
  await page.locator(".getting-started-step.expanded .monaco-button", { hasText: "Generate CSR" }).click();
  await page.locator(".quick-input-list .monaco-list-row", { hasText: "Rancher server" }).waitFor();
});
