import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import path from 'node:path';
import type * as Api from '../src/api';
import type { Control, Request } from '../src/protocol/request';
import type { Fitted, Result } from '../src/protocol/result';

export const API = path.join(__dirname, '../dist/api.js');
const CLI = path.join(__dirname, '../dist/cli.js');

/** Runs a request through the built API, in this process. A refusal is an error. */
export async function estimate(request: Request, control?: Control): Promise<Fitted> {
  return fitted(await (createRequire(__filename)(API) as typeof Api).estimate(request, control));
}

/** Runs the built CLI in a new process. */
export function runCli(args: string[]): Fitted {
  const output = execFileSync(process.execPath, [CLI, ...args, '--output', 'json'], { encoding: 'utf8' });
  return fitted(JSON.parse(output) as Result);
}

function fitted(result: Result): Fitted {
  if (result.status === 'refused') throw new Error(`Stima refused: ${result.reason.message}`);
  return result;
}
