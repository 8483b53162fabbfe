import { parentPort } from 'node:worker_threads';
import { fitTasks } from '../fit-tasks';
import { readTasks, type Harvest } from '../read/tasks';
import type { Call, Reply, Tasks } from './protocol';

const tasks: Tasks = { ...fitTasks, ...readTasks };

parentPort?.on('message', ({ name, input }: Call) => {
  try {
    reply({ output: tasks[name](input as never, (done: number) => reply({ done }), sendHarvest) });
  } catch (error) {
    reply({ error: error as Error });
  }
});

/** Its arrays are handed over, not copied. */
function sendHarvest(part: Harvest): void {
  const arrays = [part.groups.moments, ...(part.kept ? [...part.kept.columns, part.kept.lines] : [])];
  reply(
    { part },
    arrays.map(({ buffer }) => buffer as ArrayBuffer),
  );
}

function reply(message: Reply, transfer: ArrayBuffer[] = []): void {
  parentPort?.postMessage(message, transfer);
}
