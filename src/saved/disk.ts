import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Engine } from '../engine/engine';
import type { Control, Request } from '../protocol/request';
import type { Fault, SavedResults } from '../protocol/saved';
import { parseSaved } from './file';
import { faultsOf, filesOf, Run, type Outcome } from './run';

/** Runs a file of saved analyses on the files as they are on disk. */
export async function runOnDisk(
  engine: Engine,
  file: string,
  control: Control = {},
): Promise<{ outcomes: Outcome[]; faults: Fault[] }> {
  const text = await readFile(file, 'utf8').catch((error: NodeJS.ErrnoException) => error);
  if (typeof text !== 'string') {
    const message = `Cannot read ${file}: ${text.code === 'ENOENT' ? 'there is no such file' : text.message}.`;
    return { outcomes: [], faults: [{ code: 'file-unreadable', message, line: 1, character: 1 }] };
  }
  const run = new Run(parseSaved(text), (request) => engine.estimate(beside(file, request), control));
  const outcomes = await run.all();
  return { outcomes, faults: faultsOf(run.file, outcomes) };
}

export function resultsOf({ outcomes, faults }: { outcomes: Outcome[]; faults: Fault[] }): SavedResults {
  return { results: Object.fromEntries(outcomes.map(({ name, result }) => [name, result])), faults };
}

/** The request with its paths taken from the folder of `file`. */
export function beside(file: string, request: Request): Request {
  const paths = filesOf(request).map((each) => (path.isAbsolute(each) ? each : path.join(path.dirname(file), each)));
  const { data } = request;
  return paths.length === 0
    ? request
    : { ...request, data: data && 'file' in data ? { file: paths[0] } : { files: paths } };
}
