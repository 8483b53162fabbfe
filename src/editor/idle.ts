/** Calls back when no work has been in hand for a while. */
export class IdleTimer {
  private running = 0;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly delayMs: number,
    private readonly onIdle: () => void,
  ) {}

  async during<T>(work: () => Promise<T>): Promise<T> {
    clearTimeout(this.timer);
    this.running++;
    try {
      return await work();
    } finally {
      if (--this.running === 0) this.timer = setTimeout(this.onIdle, this.delayMs);
    }
  }

  dispose(): void {
    clearTimeout(this.timer);
  }
}
