import { readFile, rm, writeFile } from 'node:fs/promises';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { noticesFor } from './notices';

const isForDebugging = process.argv.includes('--debug');
const common = {
  bundle: true,
  metafile: true,
  logLevel: 'warning',
  minify: !isForDebugging,
  sourcemap: isForDebugging,
} satisfies BuildOptions;

/** KaTeX lists each font in three formats, and Chromium needs the first. */
const woff2Only: Plugin = {
  name: 'woff2-only',
  setup: (plugin) =>
    plugin.onLoad({ filter: /katex\.css$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')).replace(/,\s*url\([^)]+\.(woff|ttf)\) format\([^)]+\)/g, ''),
      loader: 'css',
    })),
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
        worker: 'src/engine/node/worker.ts',
      },
      outdir: 'dist',
      platform: 'node',
      target: 'node20',
      // The workbench stays a file of its own, which activation does not read.
      external: ['vscode', './workbench'],
      supported: { 'dynamic-import': false },
    }),
    build({
      ...common,
      entryPoints: ['src/panel/main.tsx'],
      outdir: 'dist/panel',
      format: 'esm',
      splitting: true,
      target: 'chrome130',
      loader: { '.woff2': 'file' },
      plugins: [woff2Only],
    }),
  ]);
  await writeFile(
    'dist/THIRD-PARTY-NOTICES.txt',
    await noticesFor(builds.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
  );
}

void main();
