import { homedir } from "node:os";
import { resolve } from "node:path";
import * as vscode from "vscode";
import {
  KEY_LABELS,
  KEY_TYPES,
  MOST_DAYS,
  READ_INPUT_REQUEST,
  type KeyChoice,
  type ReadInputParams,
  type ReadInputResult,
} from "../../../server/src/common/issuance";
import { pathOf } from "../documents";
import type { Server } from "../server";
import { asPlainText, type Choice, type Wizard } from "./wizard";

const { t } = vscode.l10n;
const MOST_OFFERED = 200;

export const KEY_FILES = "**/{*.key,*key.pem}";

export const shortPath = (path: string): string => asPlainText(vscode.workspace.asRelativePath(vscode.Uri.file(path)));

/** The folder of a file, or of the workspace for a buffer that has none. */
export function folderNear(path?: string): string {
  if (path !== undefined && !path.startsWith("untitled:")) return pathOf(vscode.Uri.file(resolve(path, "..")));
  return pathOf(vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file(homedir()));
}

export async function filesLike(glob: string): Promise<string[]> {
  return (await vscode.workspace.findFiles(glob, "**/node_modules/**", MOST_OFFERED)).map(pathOf).sort();
}

export async function browse(options: vscode.OpenDialogOptions): Promise<string[] | undefined> {
  return (await vscode.window.showOpenDialog(options))?.map(pathOf);
}

export const browseRow = <Value>(title: string, valueOf: (path: string) => Value): Choice<Value> => ({
  label: `$(folder-opened) ${t("Browse…")}`,
  alwaysShow: true,
  value: async () => (await browse({ title }))?.map(valueOf)[0],
});

/** The steps that several commands share. */
export class Questions {
  constructor(
    readonly wizard: Wizard,
    readonly server: Server,
  ) {}

  read(as: ReadInputParams["as"], text: string): Promise<ReadInputResult> {
    return this.server.request(READ_INPUT_REQUEST, { as, text } satisfies ReadInputParams);
  }

  subject(placeholder: string): Promise<string> {
    const prompt = t("The common name, or a whole subject such as C=CN, O=Example, CN=name");
    return this.wizard.text({ prompt, placeholder, check: (text) => this.read("subject", text) });
  }

  /** `own` are taken as they are: a certificate may have a name that we would refuse. */
  async names(
    prompt: string,
    suggested: readonly string[],
    isRequired: boolean,
    own: readonly string[] = [],
  ): Promise<string[]> {
    const split = (text: string): [string[], string] => {
      const parts = text.split(",");
      return [
        own.filter((name) => parts.some((part) => part.trim() === name)),
        parts.filter((part) => !own.includes(part.trim())).join(","),
      ];
    };
    const check = async (text: string): Promise<ReadInputResult> => {
      const [whole, rest] = await Promise.all([this.read("names", text), this.read("names", split(text)[1])]);
      if (isRequired && whole.names?.length === 0) return { problem: t("Give at least one host name or address.") };
      return whole.problem === undefined ? whole : rest;
    };
    const [kept, rest] = split(
      await this.wizard.text({
        prompt,
        value: suggested.join(", "),
        placeholder: "rancher.example.com, 192.0.2.10",
        check,
      }),
    );
    return [...kept, ...((await this.read("names", rest)).names ?? [])];
  }

  async file(question: string, glob: string, likeliest: readonly string[] = []): Promise<string> {
    const found = await filesLike(glob);
    const paths = [...new Set([...likeliest.filter((path) => found.includes(path)), ...found])];
    return this.wizard.pick(question, [
      ...paths.map((path) => ({ label: shortPath(path), value: path })),
      browseRow(question, (path) => path),
    ]);
  }

  async folder(suggested: string): Promise<string> {
    const prompt = t("The folder to write into. It is created if need be");
    const typed = await this.wizard.text({
      prompt,
      value: vscode.Uri.file(suggested).fsPath,
      check: (text) => ({ problem: text.trim() === "" ? t("Name a folder.") : undefined }),
      browse: async () => (await browse({ title: prompt, canSelectFolders: true, canSelectFiles: false }))?.[0],
    });
    return pathOf(vscode.Uri.file(resolve(folderNear(), typed.trim().replace(/^~(?=$|[\\/])/, homedir()))));
  }

  /** `first` come before the usual choices. */
  async key(first: readonly Choice<KeyChoice>[] = []): Promise<KeyChoice> {
    const types = KEY_TYPES.map((type) => ({
      label: KEY_LABELS[type],
      description:
        type === "rsa2048" ? t("works everywhere") : type.startsWith("rsa") ? undefined : t("RKE1 crashes on it"),
      value: { type },
    }));
    const choice = await this.wizard.pick<KeyChoice | "existing" | "encrypted">(t("Which key?"), [
      ...first,
      ...types,
      { label: t("An existing key…"), value: "existing" },
      {
        label: t("A new key with a passphrase…"),
        description: t("Rancher, RKE and etcd cannot read one"),
        value: "encrypted",
      },
    ]);
    if (choice === "existing") return { file: await this.file(t("Which key file?"), KEY_FILES) };
    if (choice !== "encrypted") return choice;
    const { type } = await this.wizard.pick(t("Which kind of key?"), types);
    const protectWith = await this.wizard.text({
      prompt: t("Passphrase for the new key. It is not stored"),
      isSecret: true,
      check: (text) => ({ problem: text === "" ? t("The passphrase is empty.") : undefined }),
    });
    await this.wizard.text({
      prompt: t("The same passphrase again"),
      isSecret: true,
      check: (text) => ({ problem: text === protectWith ? undefined : t("The two passphrases differ.") }),
    });
    return { type, protectWith };
  }

  /** Undefined leaves it to the job. */
  async days(usual: string): Promise<number | undefined> {
    const text = await this.wizard.text({
      prompt: t("The lifetime in days"),
      placeholder: usual,
      check: (typed) => ({
        problem:
          /^\s*(?:[1-9]\d*)?\s*$/.test(typed) && Number(typed) <= MOST_DAYS
            ? undefined
            : t("A lifetime is a whole number of days from 1 to {0}.", MOST_DAYS),
      }),
    });
    return text.trim() === "" ? undefined : Number(text);
  }
}
