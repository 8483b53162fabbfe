import { writeFile } from 'node:fs/promises';
import { build, type BuildOptions } from 'esbuild';
import ts from 'typescript';
import { DECLARATIONS } from '../src/engine/engine';
import { savedSchema } from '../src/protocol/json-schema';
import { VERSION } from '../src/saved/file';

/** The API, and every file that its types come from. */
const TYPED = ['api', 'protocol/reading', 'protocol/request', 'protocol/result', 'protocol/saved'];

/** Adds to `dist` what other programs need: the types, the JSON Schema, and the workers' program for bundlers. */
export async function buildForPrograms(): Promise<void> {
  const node = {
    bundle: true,
    minify: true,
    platform: 'node',
    target: 'node20',
    legalComments: 'none',
  } satisfies BuildOptions;
  const alias = { debug: './scripts/no-debug.cjs' };
  const { outputFiles } = await build({ ...node, entryPoints: ['src/engine/worker.ts'], alias, write: false });
  const define = { BUNDLED_WORKER: JSON.stringify(outputFiles[0].text) };
  await build({ ...node, entryPoints: ['src/threads/worker-text.ts'], outdir: 'dist', define });

  await writeFile('dist/saved.schema.json', JSON.stringify(savedSchema(DECLARATIONS, VERSION)));

  const options = {
    declaration: true,
    emitDeclarationOnly: true,
    noCheck: true,
    noResolve: true,
    strict: true,
    types: [],
  };
  const { emitSkipped } = ts
    .createProgram(
      TYPED.map((name) => `src/${name}.ts`),
      { ...options, rootDir: 'src', outDir: 'dist/types' },
    )
    .emit();
  if (emitSkipped) throw new Error("The API's types could not be written.");
}
