export type Product = "rke2" | "k3s";

/** Each text is a function, so that it is translated when it is shown and a lookup translates only one. */
export type Texts = Readonly<Record<string, () => string>>;

/** Texts by option name. One that differs between the products chooses by its argument. */
export type OptionTexts = Readonly<Record<string, (product: Product) => string>>;
