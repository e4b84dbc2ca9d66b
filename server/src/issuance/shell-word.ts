import { printable } from "../base/foreign-text";

/** One word of a command that the user will copy into a POSIX shell. */
export const shellWord = (text: string): string =>
  /^[\p{L}\p{N}_./:=,@+-]+$/u.test(text) ? text : `'${printable(text).replaceAll("'", "'\\''")}'`;
