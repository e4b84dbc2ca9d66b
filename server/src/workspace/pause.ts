/** Thrown through an analysis by a search that has used up its turn. Finish the search, then analyse again. */
export class Pause extends Error {
  /** `resume` goes on where the search stopped, and may pause again. */
  constructor(readonly resume: () => void) {
    super("paused");
  }
}
