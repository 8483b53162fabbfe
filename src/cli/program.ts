import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Script } from 'node:vm';
import { compileBundle } from '../threads/bundle';
import type * as commands from './commands';

/** The CLI's bundle, with the script that it was compiled to and the place of that script's bytecode. */
export type Program = typeof commands & { script: Script; cacheFile: string };

/**
 * Loads the bundle with the bytecode that the build stored for this V8, if it did. Parsing and compiling would
 * otherwise take longer than a small job itself.
 */
export function loadProgram(folder: string): Program {
  const filename = join(folder, 'commands.js');
  const cacheFile = join(folder, `commands-${process.platform}-${process.arch}-${process.versions.v8}.cache`);
  const bytecode = existsSync(cacheFile) ? readFileSync(cacheFile) : undefined;
  const { script, run } = compileBundle<typeof commands>(filename, readFileSync(filename, 'utf8'), bytecode);
  return { main: run().main, script, cacheFile };
}
