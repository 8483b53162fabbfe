import type { Session } from '../../protocol/session';
import type { Lenses } from '../saved/lenses';
import type { Services } from '../services';
import type { Target } from '../sources/source';
import type { Start } from './start';

/** What a command is given. */
export interface CommandContext extends Services {
  lenses: Lenses;
  panels: {
    readonly target: Target | undefined;
    open: (start: Start) => Promise<void>;
    openSaved: (session: Session) => Promise<void>;
    refresh: () => void;
    save: () => Promise<void>;
    keep: () => Promise<void>;
    export: () => Promise<void>;
    pin: () => Promise<void>;
  };
}
