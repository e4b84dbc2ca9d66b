import assert from "node:assert/strict";
import { FAULTY } from "../suite/support/samples";
import { test } from "./support/screen";

test("a language picked by hand outlives the file's tab and the window", async (screen) => {
  await screen.open("choice/picked.yml", FAULTY);
  await screen.language("RKE YAML");
  await screen.command("Change Language Mode");
  await screen.pick("yaml", "(yaml)");
  await screen.language("YAML");
  await screen.reset();
  await screen.reload();

  await screen.open("choice/picked.yml");
  await screen.editor.locator(".squiggly-error").waitFor();
  // Once a later file has switched, this one has had its turn.
  await screen.open("choice/later.yml", FAULTY);
  await screen.language("RKE YAML");
  await screen.open("choice/picked.yml");
  assert.equal(await screen.editor.locator("xpath=..").getAttribute("data-mode-id"), "yaml");
});
