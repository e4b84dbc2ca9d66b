const SEQUENCE = 0x30;

/** How many bytes the SEQUENCE at the start of `der` claims to take, header included. */
export function declaredLength(der: Uint8Array): number | undefined {
  const [tag, first] = der;
  if (tag !== SEQUENCE || first === undefined) return undefined;
  if (first < 0x80) return 2 + first;
  const width = first - 0x80;
  if (width < 1 || width > 3 || der.length < 2 + width) return undefined;
  return 2 + width + der.subarray(2, 2 + width).reduce((sum, byte) => sum * 256 + byte, 0);
}

/** Whether `der` is one SEQUENCE, with no byte missing and none to spare. */
export const isWhole = (der: Uint8Array | undefined): boolean =>
  der !== undefined && declaredLength(der) === der.length;
