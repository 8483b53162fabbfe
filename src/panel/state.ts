import { useCallback, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Analysis } from '../protocol/analysis';
import type { Declaration } from '../protocol/declaration';
import type { Shown, ToPanel } from '../protocol/messages';
import type { Session } from '../protocol/session';
import { remember, tell } from './host';

export type Busy = Extract<ToPanel, { type: 'progress' }>;

/** What most of the panel's components are given. */
export interface PanelProps {
  /** Ahead of `analysis` while a change is on its way. */
  session: Session;
  models: Declaration[];
  model: Declaration;
  analysis: Analysis;
  change: (change: Partial<Session>) => void;
}

interface State {
  shown?: Omit<Shown, 'models'>;
  busy?: Busy;
  /** Why the stored analysis could not be restored. */
  failure?: string;
}

/** The latest state that the host sent. A change shows at once in the controls, and a late reply never takes it back. */
export function usePanelState(): State & Pick<PanelProps, 'change'> & { models?: Declaration[] } {
  const [models, setModels] = useState<Declaration[]>();
  const [state, setState] = useState<State>({});
  const revision = useRef(0);

  useLayoutEffect(() => {
    window.addEventListener('message', ({ data }: MessageEvent<ToPanel>) => {
      if (data.type === 'models') return setModels(data.models);
      if (data.type === 'progress') return setState(({ shown }) => ({ shown, busy: data }));
      if (data.type === 'not-restored') return setState({ failure: data.message });
      const isLate = data.revision < revision.current;
      revision.current = Math.max(revision.current, data.revision);
      if (!isLate) remember(data.session);
      setState((state) => {
        if (state.shown?.serial === data.serial) return state;
        return { shown: isLate && state.shown ? { ...data, session: state.shown.session } : data };
      });
    });
    tell({ type: 'ready' });
  }, []);

  const change = useCallback((change: Partial<Session>) => {
    tell({ type: 'change', revision: ++revision.current, change });
    setState(({ shown, busy }) => ({ busy, shown: shown && { ...shown, session: { ...shown.session, ...change } } }));
  }, []);

  return { ...state, models, change };
}
