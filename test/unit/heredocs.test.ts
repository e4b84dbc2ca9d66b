import { describe, expect, test } from "vitest";
import { applyEdits } from "../../server/src/base/edit";
import { ignoreHere } from "../../server/src/features/fixes";
import { analyseText, expectFindings } from "../support/marked";

const name = "up.sh";
const NODE = "nodes:\n  - address: $NODE_IP\n    user: ${USER:-ops}\n    role: [controlplane, etcd, worker]\n";
const BODY = `${NODE}network:\n  plugin: «calcio»\n`;
const INVALID = ["error rke1/invalid-value"];
const tabbed = (text: string) => text.replace(/^(?=.)/gm, "\t\t");

describe("a cluster.yml in a here-document", () => {
  test.each([
    ["cat > cluster.yml <<EOF", "EOF"],
    ["cat <<'YAML' >\"$dir/prod.yml\"", "YAML"],
    ["cat << \\EOF | sudo -u rke tee cluster.yml >/dev/null", "EOF"],
    ["if true; then sudo tee cluster.yml <<EOF", "EOF\nfi"],
    ['echo "it\'s <<NOT" # <<NOR\n(( a = 1 << 2 )); cat <<<x; cat \\\n  <<EOF', "EOF"],
  ])("gets its finding and fix on the script's line: %s", (opening, closing) => {
    expectFindings(`#!/bin/sh\necho 部署 🚀\n${opening}\n${BODY}${closing}\n`, INVALID, {
      name,
      fixed: "  plugin: calico\n",
    });
  });

  test("is found by the shebang alone, and beside another", () => {
    const script = `#!/usr/bin/env bash\ncat <<A >a; cat <<B >b\nhello\nA\n${BODY}B\n`;
    expectFindings(script, INVALID, { name: "bin/up", fixed: "calico" });
  });

  test("keeps its place behind escapes and expansions on the same line", () => {
    const script =
      `cat >c.yml <<EOF\n${NODE}ingress: { options: { a: "\\$1 $(echo ")") \`b\`" }, provider: «nginz» }\nEOF\n`.replace(
        '")"',
        "x",
      );
    expectFindings(script, INVALID, { name, fixed: "provider: nginx }" });
  });

  test("under <<-, a fix that adds lines keeps the tabs", () => {
    const body = `${NODE}services:\n  kube-api:\n    service_cluster_ip_range: «10.96.0.0/16»\n  kube-controller:\n    service_cluster_ip_range: 10.96.0.0/16\n`;
    const fixed = tabbed("  kubelet:\n    cluster_dns_server: 10.96.0.10\n");
    expectFindings(`cat >c.yml <<-EOF\n${tabbed(body)}\tEOF\n`, ["error rke1/dns-outside-service-range"], {
      name,
      fixed,
    });
  });

  test("ignore here goes into the here-document", () => {
    const script = `cat >c.yml <<-EOF\n${tabbed(BODY.replace(/[«»]/g, ""))}\tEOF\n`;
    const analysis = analyseText(script, { name });
    const ignored = applyEdits(script, ignoreHere(analysis, analysis.findings[0]).edits);
    expect(ignored).toContain(tabbed("  # rke-doctor: ignore rke1/invalid-value\n  plugin: calcio\n"));
    expect(analyseText(ignored, { name }).findings).toEqual([]);
  });

  test("nothing is missing from one that is appended to", () => {
    const first = "cat >c.yml <<EOF\nnodes:\n  - address: a\n    role: [worker]\nEOF\n";
    expectFindings(`${first}echo '    user: ops' >>c.yml\n`, [], { name });
    expect(analyseText(first, { name }).findings.map(({ rule }) => rule)).toContain("rke1/missing-key");
  });

  test("a command that fills several lines may bring anything", () => {
    expectFindings(
      `cat >c.yml <<EOF\n${NODE.replace("controlplane, ", "")}$(for n in a b; do\n  echo "  - $n"\ndone)\nEOF\n`,
      [],
      { name },
    );
  });

  test("what sed will still change is a warning at most", () => {
    expectFindings(
      `cat >c.yml <<EOF\n${NODE}network:\n  plugin: «PLUGIN»\nEOF\nsed -i s/PLUGIN/canal/ c.yml\n`,
      ["warning rke1/invalid-value"],
      { name },
    );
  });

  test("one for another program, or never closed, is left alone", () => {
    const body = BODY.replace(/[«»]/g, "");
    expectFindings(`python3 <<EOF\n${body}EOF\ncat <<EOF\n${body}`, [], { name });
  });
});
