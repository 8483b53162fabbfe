import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { findEditor } from './editor/find';
import { Profile, withPayload } from './editor/profile';
import { signIn } from './editor/window';

const SUITE = path.resolve('.cache/host-suite.js');
const WORKBENCH_CHATTER = /connection|socket|builtin extensions|Service Worker/;
const TIMEOUT_MS = 300_000;

/** Runs the Mocha suite of test/host inside a real extension host, and gives its exit status. */
async function main(): Promise<number> {
  await build({
    entryPoints: ['test/host/index.ts'],
    outfile: SUITE,
    bundle: true,
    platform: 'node',
    external: ['vscode', 'mocha'],
  });
  const profile = new Profile(await findEditor());
  const paths = { extensionDevelopmentPath: process.cwd(), extensionTestsPath: SUITE };
  if (profile.editor.kind === 'desktop') {
    return runTests({
      ...paths,
      vscodeExecutablePath: profile.editor.executable,
      extensionTestsEnv: { ELECTRON_RUN_AS_NODE: undefined },
      launchArgs: [...profile.flags, profile.folder],
    });
  }

  const { url, page, close } = await signIn(profile);
  // The workbench reports on a suite through these two functions, if its window has them.
  const status = new Promise<number>((resolve) => void page.exposeFunction('codeAutomationExit', resolve));
  await page.exposeFunction('codeAutomationLog', (_level: string, words: unknown[]) => {
    if (!WORKBENCH_CHATTER.test(String(words[0]))) console.log(...words);
  });
  await page.goto(withPayload(url, paths).href);
  return Promise.race([status, sleep(TIMEOUT_MS, 1)]).finally(close);
}

void main().then((status) => process.exit(status));
