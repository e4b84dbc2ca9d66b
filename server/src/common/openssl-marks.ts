import { renderedNameOf } from "./file-names";

const KEYS = [
  "distinguished_name|req_extensions|x509_extensions|default_ca|openssl_conf|oid_section|default_bits|default_md",
  "(?:subject|issuer)AltNames?|basicConstraints?|keyUsage|extendedKeyUsage|(?:subject|authority)KeyIdentifier",
  "(?:authority|subject)InfoAccess|crlDistributionPoints|freshestCRL|certificatePolicies|(?:name|policy)Constraints",
  "inhibitAnyPolicy|policyMappings|tlsfeature|noCheck|proxyCertInfo|issuingDistributionPoint",
  "ns(?:CertType|Comment|SslServerName|[A-Za-z]+Url)|(?:DNS|IP)\\.\\d+",
];

/** A header or a key that is typical of OpenSSL. Group 1 or 2 names it. */
export const OPENSSL_SIGN = new RegExp(`\\[[ \\t]*(req|ca)[ \\t]*\\]|\\b(${KEYS.join("|")})[ \\t]*[=＝]`);

export const hasOpensslName = (path: string): boolean =>
  /\.(?:cnf|ext)$|openssl.*\.(?:conf|cfg)$/i.test(renderedNameOf(path));

// The same signs. Looking back from each equals sign is three times as fast as trying every key at every word.
const MARK = new RegExp(`[=＝\\]](?<=${OPENSSL_SIGN.source})`);

/** A cheap test that accepts whatever the OpenSSL recogniser accepts. */
export const mightBeOpenssl = (text: string): boolean => MARK.test(text);

/** A file that is only being started. It gets completion, though there is nothing to check yet. */
export const isOpensslDraft = (path: string, text: string): boolean =>
  /(?:ssl|csr|req|cert|san)[^/]*\.cnf$|(?:openssl|csr)\.conf$|\.ext$/i.test(renderedNameOf(path)) &&
  text.length < 2000 &&
  !/^[ \t]*\[(?:mysql|client\]|mariadb|galera)/m.test(text);
