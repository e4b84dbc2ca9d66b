import assert from "node:assert/strict";
import { eventually } from "../harness/waiting";
import { HEALTHY } from "../suite/support/samples";
import { plain, test, type Screen } from "./support/screen";

const suggestion = (screen: Screen, label: string) =>
  screen.page.locator(".suggest-widget .monaco-list-row.focused .label-name", { hasText: new RegExp(`^${label}$`) });

async function typeAtEnd(screen: Screen, path: string, text: string, typed: string) {
  await screen.open(path, text);
  await screen.language("RKE YAML");
  await screen.page.keyboard.press("ControlOrMeta+End");
  await screen.page.keyboard.type(typed);
}

async function shownLines(screen: Screen) {
  const rows = await screen.editor
    .locator(".view-lines > .view-line")
    .evaluateAll((all) => all.map((row) => ({ top: row.offsetTop, text: row.textContent })));
  return rows.sort((a, b) => a.top - b.top).map(({ text }) => plain(text));
}

test("a hover on a key describes it", async (screen) => {
  await screen.open("rke1/cluster.yml");
  assert.match(await screen.hover("hostname_override", "Since RKE"), /Default:/);
  await screen.shoot("key-hover");
});

test("typing brings up keys, and then values", async (screen) => {
  await typeAtEnd(screen, "typing/keys.yml", `${HEALTHY}network:\n  `, "plu");
  await suggestion(screen, "plugin").waitFor();
  await screen.page.keyboard.press("Tab");
  await screen.page.keyboard.type("ca");
  await screen.page.locator(".suggest-widget .monaco-list-row", { hasText: "calico" }).waitFor();
  await screen.page.keyboard.press("Control+Space");
  await screen.page.locator(".suggest-details", { hasText: "Calico" }).waitFor();
  await screen.shoot("completion");
  await screen.page.keyboard.type("l");
  await suggestion(screen, "calico").waitFor();
  await screen.page.keyboard.press("Tab");
  await eventually(async () => assert.equal((await shownLines(screen)).at(-1), "  plugin: calico"));
});

test("the node snippet is found by typing, and lines up", async (screen) => {
  await typeAtEnd(screen, "typing/node.yml", HEALTHY, "  - Nod");
  await suggestion(screen, "Node").waitFor();
  await screen.shoot("snippet");
  await screen.page.keyboard.press("Tab");
  const node = ["  - address: 192.0.2.10", "    user: ubuntu", "    role: [worker]"];
  await eventually(async () => assert.deepEqual((await shownLines(screen)).slice(4, 7), node));
});

test("the outline names the nodes", async (screen) => {
  await screen.open("rke1/cluster.yml");
  await screen.language("RKE YAML");
  await screen.command("Explorer: Focus on Outline View");
  const node = screen.page.locator(".outline-tree .monaco-list-row", { hasText: "rancher-1" });
  assert.match(await node.innerText(), /controlplane, etcd, worker/);
  await screen.shoot("outline");
});
