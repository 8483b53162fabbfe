import { Engine } from './engine/engine';
import type { Control, Request } from './protocol/request';
import type { Result } from './protocol/result';

const engine = new Engine();

/** Bad data and bad options give a refusal, never an exception. Cancelling rejects with the signal's reason. */
export function estimate(request: Request, control?: Control): Promise<Result> {
  return engine.estimate(request, control);
}
