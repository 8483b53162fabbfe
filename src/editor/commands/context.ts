import type { Services } from '../services';
import type { Target } from '../sources/source';
import type { Start } from './start';

/** What a command is given. */
export interface CommandContext extends Services {
  panels: {
    readonly target: Target | undefined;
    open: (start: Start) => Promise<void>;
    export: () => Promise<void>;
    pin: () => Promise<void>;
  };
}
