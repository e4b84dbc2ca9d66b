import { setTimeout as sleep } from "node:timers/promises";

// These limits only end a run that hangs. No test measures speed.
export const PATIENCE_MS = 30_000;
export const START_PATIENCE_MS = 120_000;

/** Repeats a check until it stops throwing, since the editor and the server answer in their own time. */
export async function eventually<T>(check: () => T | PromiseLike<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

export async function unlessStuck<T>(what: string, work: T | PromiseLike<T>, limitMs = START_PATIENCE_MS): Promise<T> {
  let timer;
  const stuck = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`Gave up on ${what} after ${limitMs / 1000} s.`)), limitMs);
  });
  try {
    return await Promise.race([work, stuck]);
  } finally {
    clearTimeout(timer);
  }
}
