import { execFileSync } from 'node:child_process';
import type { Request } from '../src/protocol/request';
import type { Fitted } from '../src/protocol/result';
import { API } from './stima';

const SCRIPT = `
  const [api, request] = process.argv.slice(1);
  const start = performance.now();
  require(api).estimate(JSON.parse(request)).then((result) => {
    const report = { ms: performance.now() - start, bytes: 1024 * process.resourceUsage().maxRSS, result };
    console.log(JSON.stringify(report));
  });`;

/** One analysis in a new process: the time from loading Stima to its result, and the peak memory. */
export function probe(request: Request): { ms: number; bytes: number; result: Fitted } {
  const output = execFileSync(process.execPath, ['-e', SCRIPT, API, JSON.stringify(request)], { encoding: 'utf8' });
  return JSON.parse(output) as ReturnType<typeof probe>;
}
