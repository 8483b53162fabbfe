/** Stopping a run ends its worker, so a run gets this long to finish by itself. */
const PATIENCE_MS = 250;

/** Runs one job at a time. Of the requests that arrive meanwhile, only the newest runs, and it runs next. */
export class Newest {
  private running?: AbortController;
  private settled: Promise<void> = Promise.resolve();
  private isWaiting = false;

  constructor(private readonly job: (signal: AbortSignal) => Promise<void>) {}

  /** Resolves when a run that began after this call has ended. `interrupt` stops a run that does not end soon. */
  request(interrupt: boolean): Promise<void> {
    const { running } = this;
    if (interrupt && running) setTimeout(() => running.abort(), PATIENCE_MS);
    if (this.isWaiting) return this.settled;
    this.isWaiting = true;
    // A run that failed has told its own callers, and must not hold up the next.
    return (this.settled = this.settled
      .catch(() => {})
      .then(async () => {
        this.isWaiting = false;
        this.running = new AbortController();
        await this.job(this.running.signal);
        this.running = undefined;
      }));
  }

  /** Whether the run in hand is already out of date. */
  get isSuperseded(): boolean {
    return this.isWaiting;
  }

  cancel(): void {
    this.running?.abort();
  }
}
