import { lazy } from "../../base/lazy";
import objects from "./data/objects.json";

/** The names that OpenSSL 3.0 knows. All are case-sensitive. */

const words = (text: string): readonly string[] => text.trim().split(/\s+/);

export const REQUEST_KEYS = words(`distinguished_name prompt utf8 string_mask req_extensions x509_extensions attributes
  default_md default_bits encrypt_key encrypt_rsa_key default_keyfile input_password output_password RANDFILE`);

export const AUTHORITY_KEYS = words(`database certificate private_key default_md policy serial rand_serial new_certs_dir
  default_days default_startdate default_enddate x509_extensions crl_extensions copy_extensions unique_subject name_opt
  cert_opt email_in_dn crlnumber default_crl_days`);

export const COMMON_EXTENSIONS = words(`subjectAltName basicConstraints keyUsage extendedKeyUsage subjectKeyIdentifier
  authorityKeyIdentifier issuerAltName authorityInfoAccess subjectInfoAccess crlDistributionPoints freshestCRL
  certificatePolicies nameConstraints policyConstraints inhibitAnyPolicy policyMappings tlsfeature noCheck nsCertType
  nsComment`);

// Their values are not checked. The last six came after 3.0.
const RARE_EXTENSIONS = words(`nsBaseUrl nsRevocationUrl nsCaRevocationUrl nsRenewalUrl nsCaPolicyUrl nsSslServerName
  proxyCertInfo issuingDistributionPoint sbgp-ipAddrBlock sbgp-autonomousSysNum SXNetID ct_precert_poison subjectSignTool
  issuerSignTool noRevAvail singleUse groupAC noAssertion sOAIdentifier indirectIssuer`);

export const EXTENSIONS = [...COMMON_EXTENSIONS, ...RARE_EXTENSIONS];
export const isExtensionName = (name: string): boolean => EXTENSIONS.includes(name);

export const NAME_TYPES = ["DNS", "IP", "URI", "email", "RID", "dirName", "otherName"] as const;
export type NameType = (typeof NAME_TYPES)[number];

/** `DNS` for `DNS`, `DNS.1` and `DNS.lb`. */
export const nameTypeOf = (key: string): NameType | undefined =>
  NAME_TYPES.find((type) => key === type || key.startsWith(`${type}.`));

export const KEY_USAGES =
  words(`digitalSignature nonRepudiation keyEncipherment dataEncipherment keyAgreement keyCertSign
  cRLSign encipherOnly decipherOnly`);
export const PRINTED_KEY_USAGES = [
  ...["Digital Signature", "Non Repudiation", "Key Encipherment", "Data Encipherment", "Key Agreement"],
  ...["Certificate Sign", "CRL Sign", "Encipher Only", "Decipher Only"],
];

export const PURPOSES =
  words(`serverAuth clientAuth codeSigning emailProtection timeStamping OCSPSigning ipsecIKE msCodeInd
  msCodeCom msCTLSign msEFS msSGC nsSGC msSmartcardLogin anyExtendedKeyUsage`);

export const NETSCAPE_TYPES = words("client server email objsign reserved sslCA emailCA objCA");
export const PRINTED_NETSCAPE_TYPES = [
  ...["SSL Client", "SSL Server", "S/MIME", "Object Signing", "Unused", "SSL CA", "S/MIME CA", "Object Signing CA"],
];

export const TRUE_WORDS = words("TRUE true YES yes Y y");
export const FALSE_WORDS = words("FALSE false NO no N n");
export const POLICY_WORDS = words("match supplied optional");
export const COPY_MODES = words("none copy copyall");
export const STRING_MASKS = words("utf8only default pkix nombstr");

export const SUBJECT_FIELDS = words(`C ST L O OU CN countryName stateOrProvinceName localityName organizationName
  organizationalUnitName commonName emailAddress DC UID GN SN serialNumber title street postalCode name initials pseudonym
  dnQualifier description businessCategory organizationIdentifier jurisdictionC`);

// Each row of the data is an OID, its short name and, if it differs, its long name, from `openssl list -objects`.
const rowsByName = lazy(() => new Map(objects.flatMap((row) => row.map((name) => [name, row] as const))));

/** The short name of a built-in object, given by any of its names or its number. */
export const shortNameOf = (name: string): string | undefined => rowsByName().get(name)?.[1];

export const builtInOidOf = (name: string): string | undefined => rowsByName().get(name)?.[0];

const ASN1_TAG =
  /^(?:BOOL(?:EAN)?|NULL|INT(?:EGER)?|ENUM(?:ERATED)?|OID|OBJECT|UTC(?:TIME)?|GEN(?:ERALIZED)?TIME|OCT(?:ETSTRING)?|BITSTR(?:ING)?|UNIV(?:ERSALSTRING)?|(?:IA5|UTF8|BMP|VISIBLE|PRINTABLE|T61|NUMERIC)(?:STRING)?|(?:TELETEX|GENERAL)STRING|GENSTR|SEQ(?:UENCE)?|SET|(?:EXP|IMP)(?:LICIT)?|(?:OCT|SEQ|SET|BIT)WRAP|FORM(?:AT)?)\s*(?:[:,]|$)/i;

/** Whether the text opens with a type or a modifier of OpenSSL's `TYPE:value` notation. */
export const startsWithAsn1Tag = (text: string): boolean => ASN1_TAG.test(text);

export const isDottedOid = (text: string): boolean => /^(?:[01]\.[0-3]?\d|2\.\d+)(?:\.\d+)*$/.test(text);
