import type { Analysis } from "../engine/analyse";
import type { Lens } from "../workspace/domain";

/** With spans of the file. */
export function lenses({ subjects }: Analysis): Lens[] {
  return subjects.flatMap(({ fragment, format, model }) =>
    (format.lenses?.(model) ?? []).map((lens) => ({ ...lens, at: fragment.toHost(lens.at) })),
  );
}
