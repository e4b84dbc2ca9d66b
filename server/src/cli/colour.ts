const STYLES = { error: "1;31", warning: "1;33", info: "1;36", strong: "1", faint: "2" };

export type Paint = (style: keyof typeof STYLES, text: string) => string;

export const painter =
  (usesColour: boolean): Paint =>
  (style, text) =>
    usesColour ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
