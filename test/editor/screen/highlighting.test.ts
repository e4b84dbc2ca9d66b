import assert from "node:assert/strict";
import { eventually } from "../harness/waiting";
import { HEALTHY, lines } from "../suite/support/samples";
import { plain, test, type Screen } from "./support/screen";

const BODY = lines(
  "# A note",
  "cluster_name: &name 'it''s'",
  "ssh_agent_auth: true",
  "addon_job_timeout: 45",
  "prefix_path: *name",
  'ssh_key_path: "a\\tb" # trailing',
  "addons: |-",
  "  # not a comment, (and no bracket",
  "  kind: Pod",
  "network: { plugin: canal, mtu: null }",
  "ssh_cert_path: odd)name",
);

/** Every character on screen with its colour, from the second line on. */
async function colours(screen: Screen) {
  const rows = await screen.editor.locator(".view-lines > .view-line").evaluateAll((all) =>
    all.map((row) => ({
      top: row.offsetTop,
      cells: [...row.querySelectorAll("span > span")].flatMap((token) =>
        [...token.textContent.replace(/\s/g, "")].map((character) => `${character} ${getComputedStyle(token).color}`),
      ),
    })),
  );
  return rows
    .sort((a, b) => a.top - b.top)
    .slice(1)
    .flatMap(({ cells }) => cells);
}

const colourOf = (screen: Screen, text: string) => screen.word(text).evaluate((token) => getComputedStyle(token).color);

test("RKE YAML has the colours of YAML", async (screen) => {
  await screen.open("colours/ours.yml", `# A cluster\n${HEALTHY}${BODY}`);
  await screen.open("colours/theirs.yml", `kind: Other\n${HEALTHY}${BODY}`);
  await eventually(async () => {
    await screen.open("colours/theirs.yml");
    await screen.language("YAML");
    assert.notEqual(await colourOf(screen, "cluster_name"), await colourOf(screen, "trailing"));
    const theirs = await colours(screen);
    await screen.open("colours/ours.yml");
    await screen.language("RKE YAML");
    assert.deepEqual(await colours(screen), theirs);
  });
  await screen.shoot("colours");
});

test("an ignore comment stands out from other comments, and only in a comment", async (screen) => {
  const text = lines(
    "# ordinary",
    "# rke-doctor: ignore rke1/unknown-key -- reason",
    "owner: ops",
    'cluster_name: "quoted rke-doctor: ignore rke1/no-worker"',
  );
  await screen.open("colours/ignore.yml", HEALTHY + text);
  await screen.language("RKE YAML");
  await eventually(async () => {
    const comment = await colourOf(screen, "ordinary");
    const [directive, rule] = [await colourOf(screen, "rke-doctor:"), await colourOf(screen, "rke1/unknown-key")];
    assert.equal(new Set([comment, directive, rule]).size, 3);
    assert.equal(await colourOf(screen, "reason"), comment);
    assert.match(plain(await screen.word("quoted").innerText()), /rke1\/no-worker/);
  });
  await screen.shoot("ignore-comment");
});
