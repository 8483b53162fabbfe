import { stat } from 'node:fs/promises';
import { createVSIX } from '@vscode/vsce';
import { VSIX } from './editor/profile';

const MOST_BYTES = 1_500_000;

async function main(): Promise<void> {
  // There is no public repository for the README's links to be rewritten against.
  await createVSIX({
    packagePath: VSIX,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
  const { size } = await stat(VSIX);
  if (size > MOST_BYTES) throw new Error(`The package has ${size} bytes, over its budget of ${MOST_BYTES}.`);
}

void main();
