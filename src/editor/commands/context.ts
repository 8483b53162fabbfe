import type { Panels } from '../panel/panels';
import type { Lenses } from '../saved/lenses';
import type { Services } from '../services';

/** What a command is given. */
export interface CommandContext extends Services {
  lenses: Lenses;
  panels: Panels;
}
