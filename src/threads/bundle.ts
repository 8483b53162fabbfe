import { createRequire, wrap } from 'node:module';
import { dirname } from 'node:path';
import { Script } from 'node:vm';

/** A CommonJS bundle that has been compiled and not yet run. */
export interface Bundle<Exports> {
  script: Script;
  run: () => Exports;
}

/** What `require` does, in two steps. V8 ignores bytecode that it cannot use. */
export function compileBundle<Exports>(filename: string, text: string, bytecode?: Buffer): Bundle<Exports> {
  const script = new Script(wrap(text), { filename, cachedData: bytecode });
  const run = (): Exports => {
    const module = { exports: {} as Exports };
    const body = script.runInThisContext() as (...scope: unknown[]) => void;
    body(module.exports, createRequire(filename), module, filename, dirname(filename));
    return module.exports;
  };
  return { script, run };
}
