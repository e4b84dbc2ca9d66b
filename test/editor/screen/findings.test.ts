import assert from "node:assert/strict";
import { eventually } from "../harness/waiting";
import { test, type Screen } from "./support/screen";

async function openExample(screen: Screen) {
  await screen.open("rke1/cluster.yml");
  await screen.language("RKE YAML");
  await screen.editor.locator(".squiggly-error").first().waitFor();
}

async function openQuickFixes(screen: Screen) {
  await openExample(screen);
  await screen.word("master").click();
  await screen.page.keyboard.press("ControlOrMeta+.");
  const rows = screen.page.locator(".action-widget .monaco-list-row.action");
  await rows.first().waitFor();
  return rows;
}

test("a squiggle lies under the fault in Restricted Mode, and its hover gives the message", async (screen) => {
  await screen.page.locator(".statusbar").getByText("Restricted Mode").waitFor();
  await openExample(screen);
  await eventually(async () => {
    const word = (await screen.word("master").boundingBox())!;
    const squiggle = (await screen.editor.locator(".squiggly-error").first().boundingBox())!;
    for (const side of ["x", "y", "width"] as const) assert.ok(Math.abs(word[side] - squiggle[side]) < 4, side);
  });
  await screen.shoot("squiggles");
  assert.match(await screen.hover("master", "not a valid role"), /rke-doctor\(rke1\/invalid-value\)/);
  await screen.shoot("finding-hover");
});

test("the quick-fix menu mends the fault", async (screen) => {
  const rows = await openQuickFixes(screen);
  assert.deepEqual(await rows.locator(".title").allInnerTexts(), [
    "Change to controlplane",
    "Ignore rke1/invalid-value here",
    "Explain rke1/invalid-value",
  ]);
  await screen.shoot("quick-fix");
  await screen.page.keyboard.press("Enter");
  await screen.word("master").waitFor({ state: "detached" });
  assert.equal(await screen.editor.locator(".view-line", { hasText: "[controlplane," }).count(), 3);
});
