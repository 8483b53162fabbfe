import type { ToHost } from '../result/messages';
import type { Session } from '../result/session';

const api = acquireVsCodeApi<Session>();

export function tell(message: ToHost): void {
  api.postMessage(message);
}

/** VS Code hands this back to the extension after a window reload. */
export function remember(session: Session): void {
  api.setState(session);
}
