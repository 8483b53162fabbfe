import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import spawn from 'cross-spawn';
import { chromium } from 'playwright-core';
import which from 'which';
import { applicationBeside } from './programs';

/** A real VS Code: code-server, shown in a browser, or the desktop application. */
export interface Editor {
  kind: 'server' | 'desktop';
  /** Takes command-line arguments such as `--install-extension`. */
  cli: string;
  executable: string;
}

const CACHE = path.join(process.env.XDG_CACHE_HOME ?? path.join(homedir(), '.cache'), 'stima');

/** One that is configured or on PATH; else conda-forge's code-server; else a download of desktop VS Code. */
export async function findEditor(): Promise<Editor> {
  const { STIMA_EDITOR } = process.env;
  const cli = STIMA_EDITOR ? which.sync(STIMA_EDITOR) : (onPath('code-server', 'code') ?? condaCodeServer());
  if (cli && path.basename(cli).startsWith('code-server')) return { kind: 'server', cli, executable: cli };
  const installed = cli && applicationBeside(cli);
  if (installed) return { kind: 'desktop', cli, executable: installed };
  try {
    // On macOS, this names an executable that newer versions no longer have.
    const assumed = await downloadAndUnzipVSCode({ cachePath: path.join(CACHE, 'vscode') });
    const downloaded = resolveCliPathFromVSCodeExecutablePath(assumed);
    return { kind: 'desktop', cli: downloaded, executable: applicationBeside(downloaded) ?? assumed };
  } catch (cause) {
    const advice =
      'Install VS Code, code-server or micromamba, or set STIMA_EDITOR to a `code` or `code-server` command.';
    throw new Error(`No VS Code was found, and none could be downloaded. ${advice}`, { cause });
  }
}

/** One that is configured or on PATH; else Debian's, where it can be installed; else Playwright's download. */
export function findChromium(): string {
  const found = (): string | undefined =>
    process.env.STIMA_CHROMIUM ??
    onPath('chromium', 'chromium-browser', 'google-chrome') ??
    [chromium.executablePath()].find(existsSync);
  if (!found()) installFromDebian('chromium');
  if (!found()) run(process.execPath, 'node_modules/playwright-core/cli.js', 'install', 'chromium');
  const browser = found();
  if (!browser) throw new Error('No Chromium was found. Install Chromium or Chrome, or set STIMA_CHROMIUM to one.');
  return browser;
}

/** For the test that compiles an exported table. Undefined where it is missing and cannot be installed. */
export function findLatex(): string | undefined {
  if (!onPath('pdflatex')) installFromDebian('texlive-latex-base');
  return onPath('pdflatex');
}

function installFromDebian(name: string): void {
  if (process.getuid?.() !== 0 || !onPath('apt-get')) return;
  run('apt-get', 'update', '-q');
  run('apt-get', 'install', '-qy', name);
}

function condaCodeServer(): string | undefined {
  const prefix = path.join(CACHE, 'code-server');
  const server = path.join(prefix, 'bin', 'code-server');
  // There is no code-server for Windows.
  const conda = process.platform === 'win32' ? undefined : onPath('micromamba', 'mamba', 'conda');
  if (conda && !existsSync(server))
    run(conda, 'create', '-qy', '-p', prefix, '--override-channels', '-c', 'conda-forge', 'code-server');
  return existsSync(server) ? server : undefined;
}

function onPath(...names: string[]): string | undefined {
  return names.map((name) => which.sync(name, { nothrow: true })).find((found) => found !== null);
}

function run(command: string, ...args: string[]): void {
  spawn.sync(command, args, { stdio: 'inherit' });
}
