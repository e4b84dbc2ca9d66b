/** The settings of a property test. `npm run fuzz` gives another seed and more runs. */
export function seeded(seed: number, numRuns: number) {
  const { FUZZ_SEED, FUZZ_RUNS } = process.env;
  return { seed: Number(FUZZ_SEED ?? seed), numRuns: Math.max(numRuns, Number(FUZZ_RUNS ?? 0)) };
}
