/** A test may skip for want of an outside program, but never in CI. */
export function skipsWithout(program: string, isPresent: boolean): boolean {
  if (isPresent || process.env.CI) return false;
  console.warn(`Skipping the tests that need ${program}, which is not installed.`);
  return true;
}
