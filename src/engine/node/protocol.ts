import type { FitTasks } from '../fit-tasks';
import type { readTasks } from '../read/tasks';

/** The functions that a worker can run. Each takes one value that can be cloned, and returns one. */
export type Tasks = FitTasks & typeof readTasks;

export type TaskName = keyof Tasks;
export type TaskInput<N extends TaskName> = Parameters<Tasks[N]>[0];
export type TaskOutput<N extends TaskName> = ReturnType<Tasks[N]>;

export interface TaskControl {
  signal?: AbortSignal;
  onProgress?: (done: number) => void;
  /** Receives what a task sends ahead of its output. */
  onPart?: (part: unknown) => void;
}

export interface Call {
  name: TaskName;
  input: unknown;
}

export type Reply = { done: number } | { part: unknown } | { output: unknown } | { error: Error };
