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
  await page.frameLocator("iframe.webview").frameLocator("#active-frame").locator("svg path:visible").first().waitFor();
  await screen.shoot("walkthrough");
  await page.setViewportSize(size);
  await page.locator(".getting-started-step.expanded .monaco-button", { hasText: "Generate CSR" }).click();
  await page.locator(".quick-input-list .monaco-list-row", { hasText: "Rancher server" }).waitFor();
});
