import { parentPort } from 'node:worker_threads';
import { textTasks } from '../data/text/tasks';
import type { Call, Reply, TaskContext, Tasks } from '../threads/pool';

const context: TaskContext = {
  onProgress: (done) => reply({ done }),
  send: (part, transfer) => reply({ part }, transfer),
};

parentPort?.on('message', (call: Call) => {
  run(call).then(
    (output) => reply({ output }),
    (error: Error) => reply({ error }),
  );
});

async function run({ name, input }: Call): Promise<unknown> {
  // The models are a bundle of their own, which a thread that only reads never waits for.
  const tasks: Tasks = name in textTasks ? textTasks : (await import('./fit-tasks')).fitTasks;
  return tasks[name](input as never, context);
}

function reply(message: Reply, transfer: ArrayBuffer[] = []): void {
  parentPort?.postMessage(message, transfer);
}
