/** How long work may hold the calling thread before it lets other events in. */
const SLICE_MS = 8;

let sliceStart = 0;

/** To be awaited between short steps of long work. It lets the event loop turn when due, and throws if cancelled. */
export async function pace(signal?: AbortSignal): Promise<void> {
  if (performance.now() - sliceStart > SLICE_MS) {
    await new Promise((resolve) => setImmediate(resolve));
    sliceStart = performance.now();
  }
  signal?.throwIfAborted();
}
