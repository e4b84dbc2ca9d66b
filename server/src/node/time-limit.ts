import { createContext, Script } from "node:vm";
import { lazy } from "../base/lazy";

// Only a script's timeout can stop synchronous code, a regular expression that backtracks included.
const caller = lazy(() => ({ script: new Script("work()"), context: createContext({}) }));

function finishes(work: () => void, seconds: number): boolean {
  const { script, context } = caller();
  context.work = work;
  try {
    script.runInContext(context, { timeout: Math.ceil(seconds * 1000) });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
    throw error;
  } finally {
    context.work = undefined;
  }
}

/** False if `work` was stopped. A busy machine must not change a verdict, so work that had to wait starts again with more time. */
export function finishesWithin(seconds: number, work: () => void): boolean {
  const before = process.cpuUsage();
  if (finishes(work, seconds)) return true;
  const { user, system } = process.cpuUsage(before);
  const share = (user + system) / 1e6 / seconds;
  return share < 0.5 && finishes(work, seconds / Math.max(share, 0.05));
}
