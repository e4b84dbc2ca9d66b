/** An item of an `-arg` key: `name=value`, or `name` for true. `name+=` and `name-=` add to the built-in value. */
export function parseArgument(text: string): { name: string; value: string } {
  const [, name = "", value = "true"] = /^(?:--)?([^=]*?)(?:[-+]?=(.*))?$/s.exec(text) ?? [];
  return { name, value };
}
