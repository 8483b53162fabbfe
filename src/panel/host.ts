import type { ToHost } from '../protocol/messages';
import type { Session } from '../protocol/session';

const api = acquireVsCodeApi<Session>();

export function tell(message: ToHost): void {
  api.postMessage(message);
}

/** VS Code hands this back to the extension after a window reload. */
export function remember(session: Session): void {
  api.setState(session);
}
