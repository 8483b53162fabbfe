import { build } from 'esbuild';

void build({
  entryPoints: { api: 'src/api.ts', cli: 'src/cli/main.ts', worker: 'src/engine/node/worker.ts' },
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
});
