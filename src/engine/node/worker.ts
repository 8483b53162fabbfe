import { parentPort } from 'node:worker_threads';
import { readTasks, type Harvest } from '../read/tasks';
import type { Call, Reply, Tasks } from './protocol';

parentPort?.on('message', (call: Call) => {
  run(call).then(
    (output) => reply({ output }),
    (error: Error) => reply({ error }),
  );
});

async function run({ name, input }: Call): Promise<unknown> {
  // The models are a bundle of their own, which a thread that only reads never waits for.
  const tasks = (name in readTasks ? readTasks : (await import('../fit-tasks')).fitTasks) as Tasks;
  return tasks[name](input as never, (done: number) => reply({ done }), sendHarvest);
}

/** The kept rows are copied out of the scanner's arrays once, and handed over. */
function sendHarvest(harvest: Harvest): void {
  const kept = harvest.kept && {
    columns: harvest.kept.columns.map((column) => column.slice()),
    lines: harvest.kept.lines.slice(),
  };
  const arrays = [harvest.groups.moments, ...(kept ? [...kept.columns, kept.lines] : [])];
  reply(
    { part: { ...harvest, kept } },
    arrays.map(({ buffer }) => buffer as ArrayBuffer),
  );
}

function reply(message: Reply, transfer: ArrayBuffer[] = []): void {
  parentPort?.postMessage(message, transfer);
}
