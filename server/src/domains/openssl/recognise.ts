import { renderedNameOf } from "../../common/file-names";
import { hasOpensslName, mightBeOpenssl, OPENSSL_SIGN } from "../../common/openssl-marks";
import type { Fragment } from "../../embedding/fragment";
import { documentOf } from "./document";
import { isExtensionName } from "./vocabulary";

const SIGN_LINE = new RegExp(`^[ \\t\\ufeff]*(?:${OPENSSL_SIGN.source})`, "gm");
const DATABASE_SECTION = /^[ \t]*\[(?:mysql|mariadb|galera)[\w.-]*\]/m;
// Programs, prose and other formats quote such files, or have variables of the same names.
const OTHER_LANGUAGE =
  /\.(?:md|markdown|rst|adoc|pod|html?|xml|ya?ml|json|toml|properties|inf|env|tf|tfvars|hcl|nix|py|rb|pl|php|go|rs|java|kt|groovy|swift|cs|c|h|cpp|lua|[cm]?[jt]sx?|ps1|bat|cmd|mk|diff|patch|log)$|^(?:Make|Docker|Vagrant|Jenkins)file/i;

export function recognisesOpenssl(fragment: Fragment): boolean {
  const { text, destination } = fragment;
  if (!mightBeOpenssl(text) || OTHER_LANGUAGE.test(renderedNameOf(destination))) return false;
  const signs = new Set(Array.from(text.matchAll(SIGN_LINE), (match) => match[1] ?? match[2]));
  if (signs.size === 0 || DATABASE_SECTION.test(text)) return false;
  if (hasOpensslName(destination)) return true;
  const { statements, faults } = documentOf(fragment);
  const isWellFormed = faults.length <= Math.max(1, statements.length / 5);
  const opensWithProse = statements[0]?.kind === "unreadable" && !statements[0].mayBeHeader && faults.length > 0;
  if (!isWellFormed || (opensWithProse && !/\.(?:conf|cfg|config)$/i.test(destination))) return false;
  const keys = statements.flatMap((statement) => (statement.kind === "assignment" ? [statement.key.text] : []));
  return signs.size > 1 || signs.has("openssl_conf") || (keys.length > 0 && keys.every(isExtensionName));
}
