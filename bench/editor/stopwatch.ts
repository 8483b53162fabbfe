import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';
import { Driver } from '../../scripts/editor/driver';
import type { Actions } from './probe';

const PROBE = path.resolve('.cache/probe');
const SETTLE_MS = 3000;

/** Runs in every frame: notes the time at which the frame that last began to paint a canvas in sight was done. */
const NOTE_PAINTS = `{
  const { setTransform } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.setTransform = function (...args) {
    if (this.canvas.getBoundingClientRect().top < innerHeight) setTimeout(() => (window.paintedAt = Date.now()));
    setTransform.apply(this, args);
  };
}`;

export async function packageProbe(): Promise<void> {
  await build({
    entryPoints: [path.join(__dirname, 'probe.ts')],
    outdir: PROBE,
    bundle: true,
    platform: 'node',
    external: ['vscode'],
  });
  const manifest = { name: 'probe', publisher: 'stima', version: '0.0.0', main: 'probe.js', files: ['probe.js'] };
  writeFileSync(
    path.join(PROBE, 'package.json'),
    JSON.stringify({ ...manifest, engines: { vscode: '^1.100.0' }, activationEvents: ['onStartupFinished'] }),
  );
  await createVSIX({
    cwd: PROBE,
    packagePath: `${PROBE}.vsix`,
    dependencies: false,
    allowMissingRepository: true,
    skipLicense: true,
  });
}

/** A fresh editor with Stima and the probe, and ways to time it from outside. */
export class Stopwatch {
  private constructor(
    readonly editor: Driver,
    private readonly port: string,
  ) {}

  static async use<T>(work: (watch: Stopwatch) => Promise<T>): Promise<T> {
    const editor = await Driver.launch({ extensions: [`${PROBE}.vsix`] });
    try {
      await editor.page.addInitScript(NOTE_PAINTS);
      const note = path.join(editor.folder, '.probe');
      while (!existsSync(note)) await sleep(100);
      await sleep(SETTLE_MS);
      return await work(new Stopwatch(editor, readFileSync(note, 'utf8')));
    } finally {
      await editor.close();
    }
  }

  async ask<N extends keyof Actions>(name: N, ...args: Parameters<Actions[N]>): Promise<number> {
    const response = await fetch(`http://127.0.0.1:${this.port}`, {
      method: 'POST',
      body: JSON.stringify([name, ...args]),
    });
    return (await response.json()) as number;
  }

  /** Opens a file and lets the editor finish with it, so that its own work is not timed. */
  async open(file: string, settleMs: number = 700): Promise<void> {
    await this.ask('open', file);
    await sleep(settleMs);
    await this.ask('stall');
  }

  /** From a start by the clock to the panel's next painted plots. It looks seldom, so as not to compete for the cores. */
  async untilPainted(start: number): Promise<number> {
    const frame = this.editor.page
      .locator('iframe.webview.ready:visible')
      .contentFrame()
      .locator('#active-frame')
      .contentFrame();
    for (const end = start + 60_000; Date.now() < end;) {
      await sleep(800);
      const paintedAt = await frame
        .locator('body')
        .evaluate(() => (globalThis as { paintedAt?: number }).paintedAt ?? 0);
      if (paintedAt > start) return paintedAt - start;
    }
    throw new Error('The panel painted nothing.');
  }

  /** Clicks Cancel as soon as it shows, and gives the time until the panel says that the work was cancelled. */
  cancel(): Promise<number> {
    return this.editor.panel.locator('body').evaluate(async (body) => {
      while (!body.querySelector('.progress')) await new Promise((resume) => setTimeout(resume, 5));
      const start = Date.now();
      body.querySelector('.progress button').click();
      while (body.querySelector('.progress')) await new Promise((resume) => setTimeout(resume, 1));
      if (!body.textContent.includes('cancelled')) throw new Error('The work ended before it was cancelled.');
      return Date.now() - start;
    });
  }

  /** Gives a control a value as a user's hand would, and says when by the clock. */
  set(label: string, value: string): Promise<number> {
    return this.editor.panel.getByLabel(label, { exact: true }).evaluate((control, text) => {
      const start = Date.now();
      control.value = text;
      for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
      return start;
    }, value);
  }
}
