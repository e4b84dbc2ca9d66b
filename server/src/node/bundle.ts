import { accessSync, constants, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { compileFunction } from "node:vm";
import { sha256Hex } from "../pki/hash";

const SEAL_BYTES = 128;

/** V8 would run code that was compiled from another source of the same length, or that is damaged. */
const sealOf = (source: Buffer, compiled: Buffer): Buffer => Buffer.from(sha256Hex(source) + sha256Hex(compiled));

function readCompiled(path: string, source: Buffer): Buffer | undefined {
  try {
    const kept = readFileSync(path);
    const compiled = kept.subarray(SEAL_BYTES);
    return sealOf(source, compiled).equals(kept.subarray(0, SEAL_BYTES)) ? compiled : undefined;
  } catch {
    return undefined;
  }
}

function keepCompiled(path: string, source: Buffer, compile: () => Buffer | undefined): void {
  const draft = `${path}.${process.pid}`;
  try {
    accessSync(dirname(path), constants.W_OK);
    const compiled = compile();
    if (!compiled) return;
    try {
      writeFileSync(draft, Buffer.concat([sealOf(source, compiled), compiled]), { mode: 0o644 });
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch {
    // A folder that is read-only or full only makes the next start slower.
  }
}

/**
 * Loads a bundle from our own folder. Parsing it is a third of start-up, so its compiled form is kept beside it,
 * where only those who can change the bundle can change that.
 */
export function loadBundle(name: string): unknown {
  const filename = join(__dirname, `${name}.js`);
  const cachePath = join(__dirname, `${name}.cache`);
  const source = readFileSync(filename);
  const compile = (options: { cachedData?: Buffer; produceCachedData?: true }): ReturnType<typeof compileFunction> =>
    compileFunction(source.toString(), ["module", "exports", "require", "__filename", "__dirname"], {
      filename,
      ...options,
    });
  const cachedData = readCompiled(cachePath, source);
  const bundle = compile({ cachedData });
  if (!cachedData || bundle.cachedDataRejected)
    keepCompiled(cachePath, source, () => compile({ produceCachedData: true }).cachedData);
  const loaded = { exports: {} };
  bundle.call(undefined, loaded, loaded.exports, require, filename, __dirname);
  return loaded.exports;
}
