import { existsSync } from 'node:fs';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { Engine } from './engine/engine';
import type { Control, Request } from './protocol/request';
import type { Result } from './protocol/result';
import type { SavedResults } from './protocol/saved';
import { resultsOf, runOnDisk } from './saved/disk';
import { Pool } from './threads/pool';

export type { Reading } from './protocol/reading';
export type { Column, Columns, Control, Data, Format, Prepare, Progress, Request } from './protocol/request';
export type { Comparison, Estimate, Fit, Fitted, Fix, Interval, Note, Refusal, Result } from './protocol/result';
export type { Fault, SavedResults } from './protocol/saved';

let engine: Promise<Engine> | undefined;

/** Bad data and bad options give a refusal, never an exception. Cancelling rejects with the signal's reason. */
export async function estimate(request: Request, control?: Control): Promise<Result> {
  return (await (engine ??= startEngine())).estimate(request, control);
}

/** Runs every analysis of a `NAME.stima.json`. What is wrong with the file is a fault, never an exception. */
export async function run(file: string, control?: Control): Promise<SavedResults> {
  return resultsOf(await runOnDisk(await (engine ??= startEngine()), file, control));
}

/** A consumer's bundler takes this file away from the workers' scripts. It does follow an import of their text. */
async function startEngine(): Promise<Engine> {
  const isBeside = (script: string): boolean =>
    typeof __dirname === 'string' && existsSync(path.join(__dirname, script));
  if (isBeside('worker.js') && isBeside('fit-tasks.js')) return new Engine();
  const { WORKER_TEXT } = await import('./threads/worker-text');
  return new Engine({}, new Pool(undefined, () => new Worker(WORKER_TEXT, { eval: true, execArgv: [] })));
}
