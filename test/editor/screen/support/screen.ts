import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Page } from "playwright-core";
import { register } from "../../harness/registry";
import { eventually, PATIENCE_MS, START_PATIENCE_MS } from "../../harness/waiting";

export const test = (name: string, body: (screen: Screen) => Promise<void>) => register(name, body);

/** Monaco draws spaces as no-break spaces. */
export const plain = (text: string) => text.replaceAll("\u00a0", " ");

/** The workbench, driven by keyboard and mouse. */
export class Screen {
  constructor(
    readonly page: Page,
    private readonly workspace: string,
    private readonly screenshots: string,
  ) {
    page.setDefaultTimeout(PATIENCE_MS);
  }

  get editor() {
    return this.page.locator(".editor-instance .monaco-editor").first();
  }

  async ready() {
    await this.page.locator(".explorer-folders-view .monaco-list-row").first().waitFor({ timeout: START_PATIENCE_MS });
  }

  async reload() {
    const loaded = this.page.waitForEvent("load", { timeout: START_PATIENCE_MS });
    await Promise.all([loaded, this.command("Developer: Reload Window")]);
    await this.ready();
  }

  /** Types into the open quick pick, and takes the row that shows `label`. */
  async pick(typed: string, label = typed, { exact = false, timeout = PATIENCE_MS } = {}) {
    await this.page.locator(".quick-input-box input").fill(typed, { timeout });
    const rows = this.page.locator(".quick-input-list .monaco-list-row", { hasText: label });
    await (exact ? rows.and(this.page.getByLabel(new RegExp(`^${label}(?:,|$)`))) : rows).first().click({ timeout });
  }

  /** An editor that is still opening closes the palette, and one that is open misses commands that load late. */
  private fromPalette(typed: string, label: string, exact = false) {
    return eventually(async () => {
      await this.page.keyboard.press("F1");
      try {
        await this.pick(typed, label, { exact, timeout: PATIENCE_MS / 4 });
      } catch (error) {
        await this.page.keyboard.press("Escape");
        throw error;
      }
    });
  }

  /** `exact` is for a title that other commands' titles start with. */
  command(title: string, { exact = false } = {}) {
    return this.fromPalette(`>${title}`, title, exact);
  }

  write(path: string, content: string | Uint8Array) {
    mkdirSync(dirname(join(this.workspace, path)), { recursive: true });
    writeFileSync(join(this.workspace, path), content);
  }

  remove(path: string) {
    rmSync(join(this.workspace, path), { recursive: true });
  }

  /** Opens a file of the examples, or a new one with `text`. */
  async open(path: string, text?: string) {
    const file = join(this.workspace, path);
    if (text !== undefined) this.write(path, text);
    await this.fromPalette(file, basename(path));
    await this.page.locator(`.editor-instance .monaco-editor[data-uri$="/${path}"] .view-line`).first().waitFor();
  }

  /** Waits until a file of the workspace passes a check, and gives its text. */
  saved(path: string, check: (text: string) => void = () => {}) {
    return eventually(() => {
      const text = readFileSync(join(this.workspace, path), "utf8");
      check(text);
      return text;
    });
  }

  language(name: string) {
    return this.page.locator('[id="status.editor.mode"]').getByText(name, { exact: true }).waitFor();
  }

  word(text: string) {
    return this.editor.locator(".view-line span span", { hasText: text }).first();
  }

  /** Rests the mouse on a word until a hover shows `expected`, and gives the hover's text. */
  hover(text: string, expected: string) {
    const hover = this.editor.locator(".monaco-hover:visible", { hasText: expected });
    return eventually(async () => {
      await this.page.mouse.move(0, 0);
      await this.word(text).hover({ position: { x: 12, y: 8 }, timeout: 3000 });
      return plain(await hover.innerText({ timeout: 3000 }));
    });
  }

  async shoot(name: string) {
    await this.page.screenshot({ path: join(this.screenshots, `${name}.png`), animations: "disabled" });
  }

  async reset() {
    await this.page.mouse.move(0, 0);
    await this.page.keyboard.press("Escape");
    if (await this.page.locator(".tab.dirty").count()) await this.command("File: Revert File");
    await this.page.locator(".tab.dirty").waitFor({ state: "detached" });
    await this.command("View: Close All Editors");
    await this.page.locator(".tab").first().waitFor({ state: "detached" });
  }
}
