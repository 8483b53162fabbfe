import { parentPort } from 'node:worker_threads';
import { fitTasks } from '../fit-tasks';
import type { Call, Reply, Tasks } from './protocol';

const tasks: Tasks = fitTasks;

parentPort?.on('message', ({ name, input }: Call) => {
  try {
    reply({ output: tasks[name](input as never, (done: number) => reply({ done })) });
  } catch (error) {
    reply({ error: error as Error });
  }
});

function reply(message: Reply): void {
  parentPort?.postMessage(message);
}
