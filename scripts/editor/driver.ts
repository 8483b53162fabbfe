import { writeFileSync } from 'node:fs';
import path from 'node:path';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import { findEditor } from './find';
import { Profile, VSIX } from './profile';
import { openWindow } from './window';

export interface Setup {
  /** Added to the samples in the workspace, by name. */
  files?: Record<string, string | Uint8Array>;
  /** Packages to install beside Stima. */
  extensions?: string[];
  settings?: Record<string, unknown>;
  /** Leaves the workspace untrusted. */
  restricted?: boolean;
  pixelRatio?: number;
}

/** A real editor with the packaged extension, used as a person would: by palette, keyboard and mouse. */
export class Driver {
  private constructor(
    readonly page: Page,
    readonly folder: string,
    readonly close: () => Promise<void>,
  ) {}

  static async launch({ files = {}, extensions = [], settings, restricted, pixelRatio }: Setup = {}): Promise<Driver> {
    const quiet = {
      'editor.cursorBlinking': 'solid',
      'workbench.welcomePage.walkthroughs.openOnInstall': false,
      'window.menuStyle': 'custom',
      // A webview takes the focus 50 ms after it is given it, by when a script has opened the palette again.
      'workbench.quickOpen.closeOnFocusLost': false,
      // Enter must type a line break, whether or not a suggestion has had the time to appear.
      'editor.quickSuggestions': { other: 'off', comments: 'off', strings: 'off' },
    };
    const profile = new Profile(await findEditor(), { ...quiet, ...settings }, { restricted });
    for (const [name, contents] of Object.entries(files)) writeFileSync(path.join(profile.folder, name), contents);
    for (const vsix of [VSIX, ...extensions]) await profile.install(vsix);
    const { page, close } = await openWindow(profile, pixelRatio);
    page.setDefaultTimeout(15_000);
    const driver = new Driver(page, profile.folder, close);
    await driver.ready();
    return driver;
  }

  /** The contents of Stima's panel. */
  get panel(): FrameLocator {
    return this.page
      .locator('iframe.webview.ready[src*="extensionId=stima.stima"]:visible')
      .contentFrame()
      .locator('iframe#active-frame')
      .contentFrame();
  }

  get quickInput(): Locator {
    return this.page.locator('.quick-input-widget .quick-input-box input');
  }

  async run(command: string): Promise<void> {
    await this.palette(`>${command}`);
    await this.pick(command);
  }

  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent('load'), this.run('Developer: Reload Window')]);
    await this.ready();
  }

  /** Answers the quick pick that is showing. */
  async pick(label: string): Promise<void> {
    await this.row(label).click();
  }

  /** Chooses from a submenu of the context menu that is showing. */
  async chooseInMenu(submenu: string, label: string): Promise<void> {
    await this.page.getByRole('menuitem', { name: submenu }).hover();
    await this.page.getByRole('menuitem', { name: label }).last().hover();
    await this.page.keyboard.press('Enter');
  }

  /** Opens a file in the first editor group, away from the panel. */
  async open(name: string): Promise<void> {
    await this.run('View: Focus First Editor Group');
    await this.palette(name);
    await this.pick(name);
    await this.page.locator('.editor-group-container.active .tab.active', { hasText: name }).waitFor();
    await this.page.locator('.editor-group-container.active .view-line').first().waitFor();
  }

  /** Lines and characters count from 1. */
  async goTo(line: number, character: number = 1): Promise<void> {
    await this.palette(`:${line}:${character}`);
    await this.page.locator('.quick-input-list', { hasText: new RegExp(`line ${line}\\b`, 'i') }).waitFor();
    await this.quickInput.press('Enter');
    await this.page.getByText(`Ln ${line}, Col`).first().waitFor();
    await this.page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
  }

  async selectLines(first: number, last: number): Promise<void> {
    await this.goTo(first);
    await this.run('Set Selection Anchor');
    await this.goTo(last, 1000);
    await this.run('Select from Anchor to Cursor');
  }

  /** Fails where no hover appears. */
  async hoverAt(line: number, character: number): Promise<Locator> {
    await this.page.mouse.move(0, 0);
    await this.goTo(line, character);
    const box = await this.page.locator('.editor-group-container.active .cursors-layer .cursor').first().boundingBox();
    if (box) await this.page.mouse.move(box.x + 4, box.y + box.height / 2, { steps: 3 });
    const hover = this.page.locator('.monaco-editor .monaco-hover:visible').first();
    await hover.waitFor({ timeout: 5000 });
    return hover;
  }

  /** Answers the save dialog with a name in the workspace, and gives the path. */
  async saveAs(name: string): Promise<string> {
    const file = path.join(this.folder, name);
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: 'iris.csv' }).waitFor();
    await this.quickInput.fill(file);
    await this.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    return file;
  }

  clipboard(): Promise<string> {
    return this.page.evaluate('navigator.clipboard.readText()');
  }

  /** The palette lists an extension's commands only once extensions are registered, which is after the window shows. */
  private async ready(): Promise<void> {
    const startup = { timeout: 120_000 };
    await this.page.locator('.explorer-folders-view .monaco-list-row').first().waitFor(startup);
    await this.page.waitForFunction("performance.getEntriesByName('code/didLoadExtensions').length", null, startup);
  }

  /** F1 goes to the workbench by a message if a webview has the focus, so it is the empty palette that is waited for. */
  private async palette(text: string): Promise<void> {
    await this.page.keyboard.press('F1');
    await this.page.waitForFunction(
      "((box) => box?.checkVisibility() && box.value === '>')(document.querySelector('.quick-input-box input'))",
    );
    await this.quickInput.fill(text);
  }

  private row(label: string): Locator {
    return this.page
      .locator('.quick-input-list .monaco-list-row:visible')
      .filter({ has: this.page.getByText(label, { exact: true }) })
      .first();
  }
}
