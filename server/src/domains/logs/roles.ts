import type { Entry, Evidence } from "./signature";

const ROLES = [
  { role: "etcd", option: "etcdOption", flag: /\s(?:--etcd|-e)(?![\w-])/ },
  { role: "controlplane", option: "controlPlaneOption", flag: /\s(?:--controlplane|-p)(?![\w-])/ },
  { role: "worker", option: "workerOption", flag: /\s(?:--worker|-w)(?![\w-])/ },
] as const;
const ALL_ROLES = /\s(?:--all-roles|-a)(?![\w-])/;

export interface LoggedRole {
  readonly role: string;
  readonly isAskedFor: boolean;
  readonly entry: Entry;
}

/** What an RKE1 agent says of its roles when it starts. A role on which the log is silent is left out. */
export function loggedRoles({ clues }: Evidence): LoggedRole[] {
  const roles = ROLES.flatMap(({ role, option, flag }): LoggedRole[] => {
    const [stated, variable, words] = [clues.get(option), clues.get("roles"), clues.get("arguments")];
    if (stated) return [{ role, isAskedFor: /Option \w+=true/i.test(stated.text), entry: stated }];
    const listed = variable && /CATTLE_ROLE=([\w,]+)/.exec(variable.text)?.[1];
    if (variable && listed) return [{ role, isAskedFor: listed.includes(role), entry: variable }];
    return words ? [{ role, isAskedFor: flag.test(words.text) || ALL_ROLES.test(words.text), entry: words }] : [];
  });
  // A node that Rancher made itself asks for none of the three, and gets its roles from its pool.
  return roles.length === ROLES.length && roles.every(({ isAskedFor }) => !isAskedFor) ? [] : roles;
}
