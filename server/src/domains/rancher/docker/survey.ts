import { perObject } from "../../../base/lazy";
import { LimitError } from "../../../base/limits";
import { renderedNameOf } from "../../../common/file-names";
import { wholeFile, type SourceFile } from "../../../embedding/fragment";
import { fragmentsOf } from "../../../embedding/fragments";
import type { Context } from "../../../workspace/context";
import type { Indexer } from "../../../workspace/folder-index";
import { proxyIn } from "./container";
import { launchesIn, mightLaunch, type Launches } from "./model";
import { ROLES, rolesOf, wantsNoRole, type Form, type Registration, type Role } from "./registration";
import type { Server } from "./server";

/** Finds the workspace's Rancher servers and registration commands. */

interface Summary {
  readonly hasServer: boolean;
  /** Those that its commands give, or may give. No cluster has nodes of both forms. */
  readonly roles: Readonly<Record<Form, readonly Role[]>>;
  readonly givesNodesProxy: boolean;
}

const launchesOf = perObject((file: SourceFile): Launches[] => {
  try {
    return mightLaunch(file.text) ? fragmentsOf(wholeFile(file)).map(launchesIn) : [];
  } catch (error) {
    // That file's own analysis reports it.
    if (error instanceof LimitError) return [];
    throw error;
  }
});

/** A server in a document is an example. */
const serversOf = (file: SourceFile): Server[] =>
  launchesOf(file).flatMap(({ fragment, servers }) => (fragment.partial ? [] : servers));

function rolesGiven(registrations: readonly Registration[], form: Form): Role[] {
  const given = registrations
    .filter((one) => one.form === form && !wantsNoRole(one))
    .map((one) => rolesOf(one.fragment.partial ? { ...one, mayHoldMore: false } : one))
    // A command with no role has its own finding, and may get any.
    .flatMap((roles) => (roles?.length ? roles : ROLES));
  return ROLES.filter((role) => given.includes(role));
}

function summarise(file: SourceFile): Summary | undefined {
  const registrations = launchesOf(file).flatMap((launches) => launches.registrations);
  const hasServer = serversOf(file).length > 0;
  if (!hasServer && registrations.length === 0) return undefined;
  return {
    hasServer,
    roles: { rke1: rolesGiven(registrations, "rke1"), "system-agent": rolesGiven(registrations, "system-agent") },
    givesNodesProxy: registrations.some(({ environment }) => proxyIn(environment)),
  };
}

const INDEXER: Indexer<Summary> = {
  wants: (path) => /^[^.]*$|\.(?:(?:ba|z|k)?sh|ya?ml|tf|md)$/i.test(renderedNameOf(path)),
  summarise,
};

/** `home` counts even where the index leaves it out, as it does an unsaved buffer. */
function summariesAround(home: SourceFile, context: Context): [string, Summary][] {
  const { snapshot } = context;
  const own = summarise(home);
  const others = [...(snapshot.root === undefined ? [] : snapshot.search(INDEXER, snapshot.root))].filter(
    ([path]) => path !== home.path && !context.assumptionsFor(path).ignored,
  );
  return own ? [[home.path, own], ...others] : others;
}

export function serversAround(home: SourceFile, context: Context): Server[] {
  return summariesAround(home, context).flatMap(([path, { hasServer }]) => {
    const file = !hasServer ? undefined : path === home.path ? home : context.snapshot.file(path);
    return file ? serversOf(file) : [];
  });
}

export const rolesAround = (home: SourceFile, context: Context, form: Form): Role[] =>
  summariesAround(home, context).flatMap(([, { roles }]) => roles[form]);

export const nodesGetProxy = (home: SourceFile, context: Context): boolean =>
  summariesAround(home, context).some(([, { givesNodesProxy }]) => givesNodesProxy);
