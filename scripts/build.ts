import { readFile, rm, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { storeBytecode } from './bytecode';
import { buildForPrograms } from './for-programs';
import { noticesFor } from './notices';

const isForDebugging = process.argv.includes('--debug');
const common = {
  bundle: true,
  metafile: true,
  logLevel: 'warning',
  // Licences go into the notices file.
  legalComments: 'none',
  minify: !isForDebugging,
  sourcemap: isForDebugging,
} satisfies BuildOptions;

/** What `import()` names is an entry point of its own, beside the bundle that loads it when it is first wanted. */
const lazyBundles: Plugin = {
  name: 'lazy-bundles',
  setup: (plugin) =>
    plugin.onResolve({ filter: /./ }, ({ kind, path }) =>
      kind === 'dynamic-import' ? { path: `./${basename(path)}.js`, external: true } : undefined,
    ),
};

/** KaTeX lists each font in three formats, and Chromium needs the first. */
const woff2Only: Plugin = {
  name: 'woff2-only',
  setup: (plugin) =>
    plugin.onLoad({ filter: /katex\.css$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')).replace(/,\s*url\([^)]+\.(woff|ttf)\) format\([^)]+\)/g, ''),
      loader: 'css',
    })),
};

/** jsonc-parser's main file hides its imports from bundlers. */
const jsoncAsModule: Plugin = {
  name: 'jsonc-as-module',
  setup: (plugin) =>
    plugin.onResolve({ filter: /^jsonc-parser$/ }, ({ kind, resolveDir }) =>
      plugin.resolve('jsonc-parser/lib/esm/main.js', { kind, resolveDir }),
    ),
};

async function main(): Promise<void> {
  await rm('dist', { recursive: true, force: true });
  const builds = await Promise.all([
    build({
      ...common,
      entryPoints: {
        extension: 'src/editor/extension.ts',
        workbench: 'src/editor/workbench.ts',
        api: 'src/api.ts',
        cli: 'src/cli/main.ts',
        commands: 'src/cli/commands.ts',
        worker: 'src/engine/worker.ts',
        iconv: 'src/data/text/iconv.ts',
        formulas: 'src/data/formulas.ts',
        svg: 'src/chart/svg.ts',
        workbook: 'src/data/workbook.ts',
        'fit-tasks': 'src/engine/fit-tasks.ts',
      },
      outdir: 'dist',
      platform: 'node',
      target: 'node20',
      external: ['vscode'],
      alias: { debug: './scripts/no-debug.cjs' },
      plugins: [lazyBundles, jsoncAsModule],
      supported: { 'dynamic-import': false },
    }),
    build({
      ...common,
      entryPoints: { main: 'src/panel/main.tsx', katex: 'katex' },
      outdir: 'dist/panel',
      format: 'esm',
      target: 'chrome130',
      loader: { '.woff2': 'file' },
      plugins: [lazyBundles, woff2Only],
    }),
  ]);
  await buildForPrograms();
  await storeBytecode();
  await writeFile(
    'dist/THIRD-PARTY-NOTICES.txt',
    await noticesFor(builds.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
  );
}

void main();
