/** Over SSH or WSL the extension runs beside the files, so they are `file:` there too. */
export const SERVED_SCHEMES = ["file", "untitled"];
