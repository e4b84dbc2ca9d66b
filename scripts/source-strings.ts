import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";

const SOURCE_FOLDERS = ["client/src", "server/src"];

function stringsIn(path: string): string[] {
  const source = ts.createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest, true);
  const strings: string[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isCallExpression(node) && ["t", "vscode.l10n.t"].includes(node.expression.getText())) {
      const [first] = node.arguments;
      if (!first || !ts.isStringLiteral(first))
        throw new Error(`${path}: t() needs a string literal: ${node.getText()}`);
      strings.push(first.text);
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  return strings;
}

/** Every string that goes through `t()`, sorted. */
export function sourceStrings(): string[] {
  const paths = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)),
  );
  return [...new Set(paths.filter((path) => path.endsWith(".ts")).flatMap(stringsIn))].sort();
}
