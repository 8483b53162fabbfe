import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { createVSIX } from '@vscode/vsce';
import { VSIX } from './editor/profile';

const MOST_BYTES = 1_500_000;
const IGNORE_FILE = '.cache/vscodeignore';
/** Every bundle but those of the npm package, so that one that is loaded only on demand cannot be forgotten. */
const BUNDLES = '!dist/!(api|cli|commands|svg|worker-text).js';

async function main(): Promise<void> {
  await mkdir('.cache', { recursive: true });
  await writeFile(IGNORE_FILE, `${await readFile('.vscodeignore', 'utf8')}\n${BUNDLES}\n`);
  // There is no public repository for the README's links to be rewritten against.
  await createVSIX({
    packagePath: VSIX,
    ignoreFile: IGNORE_FILE,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
  const { size } = await stat(VSIX);
  if (size > MOST_BYTES) throw new Error(`The package has ${size} bytes, over its budget of ${MOST_BYTES}.`);
}

void main();
