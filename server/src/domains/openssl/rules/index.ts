import { droppedGroup, incompleteAuthority, invalidPolicy } from "./authority";
import { addressAsDns, extensionValue, goRefuses, invalidName, unknownExtension, uselessName } from "./extensions";
import { authorityUsage, etcdClientAuth, hostOnlyInCommonName, issuerKeyInRequest } from "./purpose";
import { encoding, swallowedLine, syntax, undefinedVariable } from "./reading";
import { valueRewritten } from "./rewritten";
import type { OpensslRule } from "./rule";
import { duplicateKey, missingSection, unusedNames } from "./sections";
import { ignoredSetting, invalidSetting, weakSetting } from "./settings";
import { answersAsQuestions, ignoredSubjectField, subjectNotUtf8, subjectValue, unknownSubjectField } from "./subject";

const JUDGES_OF_VALUES = [
  missingSection,
  invalidSetting,
  ignoredSetting,
  subjectValue,
  extensionValue,
  invalidName,
  uselessName,
  goRefuses,
  invalidPolicy,
];

/** What holds for every rule: its example is shown as INI, and a template's control lines silence it. */
const completed = (rule: OpensslRule): OpensslRule => ({
  ...rule,
  example: rule.example && { ...rule.example, language: "ini" },
  check: (cnf) => (cnf.document.hasControlLines ? [] : rule.check(cnf)),
});

export const OPENSSL_RULES: readonly OpensslRule[] = [
  syntax,
  encoding,
  undefinedVariable,
  swallowedLine,
  valueRewritten(JUDGES_OF_VALUES),
  duplicateKey,
  ...JUDGES_OF_VALUES,
  weakSetting,
  unknownSubjectField,
  ignoredSubjectField,
  subjectNotUtf8,
  answersAsQuestions,
  unknownExtension,
  addressAsDns,
  unusedNames,
  issuerKeyInRequest,
  hostOnlyInCommonName,
  authorityUsage,
  etcdClientAuth,
  droppedGroup,
  incompleteAuthority,
].map(completed);
