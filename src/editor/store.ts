import { is } from 'valibot';
import type * as vscode from 'vscode';
import type { PinnedSample } from '../protocol/analysis';
import type { KeptPrior } from '../protocol/session';
import { KEPT_PRIOR } from '../protocol/stored';
import { Corrections } from './corrections';
import { withRenamedBatches } from './prior';

const BASELINE_KEY = 'baseline/1';
const PRIOR_KEY = 'prior/1/';

/** What is remembered between windows. Keys carry their format's version; see docs/architecture.md. */
export class Store {
  readonly corrections: Corrections;
  private readonly workspace: vscode.Memento;

  constructor(
    { globalState, workspaceState }: Record<'globalState' | 'workspaceState', vscode.Memento>,
    exists: (uri: string) => Promise<boolean>,
  ) {
    this.corrections = new Corrections(globalState, exists);
    this.workspace = workspaceState;
  }

  get baseline(): PinnedSample | undefined {
    return this.workspace.get<PinnedSample>(BASELINE_KEY);
  }

  async pin(sample: PinnedSample | undefined): Promise<void> {
    await this.workspace.update(BASELINE_KEY, sample);
  }

  priorOf(model: string): KeptPrior | undefined {
    const stored = this.workspace.get<KeptPrior>(PRIOR_KEY + model);
    return is(KEPT_PRIOR, stored) ? stored : undefined;
  }

  keepPrior(model: string, prior: KeptPrior | undefined): void {
    if (JSON.stringify(prior) !== JSON.stringify(this.priorOf(model)))
      void this.workspace.update(PRIOR_KEY + model, prior);
  }

  /** `renamed` gives the URI that a file has now. */
  rename(renamed: (uri: string) => string): void {
    this.corrections.rename(renamed);
    for (const key of this.workspace.keys().filter((each) => each.startsWith(PRIOR_KEY))) {
      const model = key.slice(PRIOR_KEY.length);
      const prior = this.priorOf(model);
      if (prior) this.keepPrior(model, withRenamedBatches(prior, renamed));
    }
  }
}
