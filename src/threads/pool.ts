import { availableParallelism } from 'node:os';
import path from 'node:path';
import { Worker } from 'node:worker_threads';

/** The functions that a worker can run, by name. Each takes one value that can be cloned, and returns one. */
export type Tasks = Record<string, (input: never, context: TaskContext) => unknown>;

/** What a task can tell its caller while it runs. */
export interface TaskContext {
  onProgress: (done: number) => void;
  /** Sends a part ahead of the output, and hands over the buffers. */
  send: (part: unknown, transfer?: ArrayBuffer[]) => void;
}

interface TaskControl {
  signal?: AbortSignal;
  onProgress?: (done: number) => void;
  onPart?: (part: unknown) => void;
  /** Tasks with the same affinity go to the same thread where it is free, since it may remember their work. */
  affinity?: string;
}

export interface Call {
  name: string;
  input: unknown;
}

export type Reply = { done: number } | { part: unknown } | { output: unknown } | { error: Error };

/** A worker thread ended in the middle of a task. */
export class WorkerDied extends Error {}

/**
 * Worker threads that start on demand and stay warm. Idle ones do not keep the process alive.
 * A task is cancelled by ending its thread, so tasks need not look out for it.
 */
export class Pool<T extends Tasks> {
  private readonly idle: Worker[] = [];
  private busy = 0;
  private finishing?: Promise<unknown>;
  private readonly affinities = new WeakMap<Worker, string>();

  constructor(
    /** How many tasks one analysis should run at a time. */
    readonly size: number = Math.min(availableParallelism(), 8),
    /** The workers' script, or what starts one. */
    private readonly script: string | (() => Worker) = path.join(__dirname, 'worker.js'),
  ) {}

  /** Rejects with the signal's reason when cancelled, and with `WorkerDied` when the thread is lost. */
  async run<N extends keyof T & string>(
    name: N,
    input: Parameters<T[N]>[0],
    control: TaskControl = {},
  ): Promise<Awaited<ReturnType<T[N]>>> {
    const { signal, onProgress, onPart, affinity } = control;
    if (this.idle.length === 0 && this.finishing) await this.finishing;
    return await new Promise<Awaited<ReturnType<T[N]>>>((resolve, reject) => {
      signal?.throwIfAborted();
      const index = this.idle.findLastIndex((idle) => this.affinities.get(idle) === affinity);
      const worker = this.idle.splice(Math.max(index, 0), 1).at(0) ?? this.start();
      if (affinity) this.affinities.set(worker, affinity);
      const detach = (): void => {
        this.busy--;
        worker.off('message', onReply).off('error', onDeath).off('exit', onDeath);
        signal?.removeEventListener('abort', onAbort);
      };
      const onReply = (reply: Reply): void => {
        if ('done' in reply) return onProgress?.(reply.done);
        if ('part' in reply) return onPart?.(reply.part);
        detach();
        this.release(worker);
        if ('error' in reply) reject(reply.error);
        else resolve(reply.output as Awaited<ReturnType<T[N]>>);
      };
      const onDeath = (cause: unknown): void => {
        detach();
        reject(new WorkerDied('A worker thread ended unexpectedly', { cause }));
      };
      const onAbort = (): void => {
        detach();
        void worker.terminate();
        reject(signal?.reason as Error);
      };
      worker.postMessage({ name, input } satisfies Call);
      this.busy++;
      worker.on('message', onReply).on('error', onDeath).on('exit', onDeath).ref();
      signal?.addEventListener('abort', onAbort);
    });
  }

  /** Starts threads until there are so many, so that they load while the caller prepares their tasks. */
  warm(count: number): void {
    while (this.idle.length + this.busy < Math.min(count, this.size)) this.release(this.start());
  }

  /** These tasks have all but ended. A later one waits for their warm threads, which is quicker than a new one. */
  expectEnd(tasks: Promise<unknown>[]): void {
    this.finishing = Promise.allSettled(tasks);
  }

  /** Ends the idle threads. */
  dispose(): void {
    for (const worker of this.idle.splice(0)) void worker.terminate();
  }

  private start(): Worker {
    const worker = typeof this.script === 'string' ? new Worker(this.script, { execArgv: [] }) : this.script();
    const forget = (): void => {
      if (this.idle.includes(worker)) this.idle.splice(this.idle.indexOf(worker), 1);
    };
    return worker.on('error', forget).on('exit', forget);
  }

  private release(worker: Worker): void {
    worker.unref();
    if (this.idle.length < this.size) this.idle.push(worker);
    else void worker.terminate();
  }
}
