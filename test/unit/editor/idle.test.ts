import { expect, onTestFinished, test, vi } from 'vitest';
import { IdleTimer } from '../../../src/editor/idle';

test('idleness starts when the last work has ended, however it ended', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const onIdle = vi.fn();
  const idle = new IdleTimer(100, onIdle);
  await idle.during(async () => {});
  const long = idle.during(() => new Promise((_, reject) => setTimeout(reject, 500))).catch(() => {});
  await idle.during(async () => {});
  await vi.advanceTimersByTimeAsync(599);
  await long;
  expect(onIdle).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1000);
  expect(onIdle).toHaveBeenCalledOnce();
});
