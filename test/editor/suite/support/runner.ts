import { appendFileSync } from "node:fs";
import { register, testsOf } from "../../harness/registry";
import { outcomeOf } from "../../harness/report";
import { unlessStuck } from "../../harness/waiting";
import { Sandbox } from "./sandbox";

export const test = (name: string, body: (sandbox: Sandbox) => Promise<void>) => register(name, body);

const send = (entry: unknown) => appendFileSync(process.env.RKE_DOCTOR_OUTCOMES!, `${JSON.stringify(entry)}\n`);

/** The entry point inside the extension host. A failed test is reported, and rejects nothing. */
export async function runFiles(loaders: Record<string, () => unknown>) {
  let count = 0;
  for (const [file, load] of Object.entries(loaders)) {
    for (const { name, body } of await testsOf(file, load)) {
      const sandbox = new Sandbox(`test-${++count}`);
      send(await outcomeOf(name, () => unlessStuck("the test", body(sandbox))));
      await unlessStuck(`tidying up after "${name}"`, sandbox.leave());
    }
  }
  send("end");
}
