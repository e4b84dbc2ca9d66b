import { test } from "./support/screen";

test("the walkthrough shows a step with its picture, and its button runs the command", async (screen) => {
  const { page } = screen;
  await screen.command("Welcome: Open Walkthrough");
  await page.getByPlaceholder("Select a walkthrough").waitFor();
  await screen.pick("RKE Doctor", "Get Started with RKE Doctor");
  await page.locator(".getting-started-step", { hasText: "Request a certificate" }).click();
  await page.frameLocator("iframe.webview").frameLocator("#active-frame").locator("svg path").first().waitFor();
  await screen.shoot("walkthrough");
  await page.locator(".getting-started-step.expanded .monaco-button", { hasText: "Generate CSR" }).click();
  await page.locator(".quick-input-list .monaco-list-row", { hasText: "Rancher server" }).waitFor();
});
