import type { Session } from '../../protocol/session';
import { oneLine } from '../../report/text';
import { SAVED_SUFFIX } from '../names';
import { fileNameOf } from '../sources/source';
import { modelOf, sourceLabelOf } from '../request';

/** The panel that commands reuse is known by its title, which is all that a hidden tab shows after a reload. */
export const REUSED_TITLE = 'Stima';

export function titleOf(session: Session): string {
  const { saved, isKept } = session;
  if (saved) return oneLine(`Stima: ${saved.name} (${fileNameOf(saved).replace(SAVED_SUFFIX, '')})`);
  const source = sourceLabelOf(session);
  return isKept ? `Stima: ${modelOf(session).title}${source && ` (${source})`}` : REUSED_TITLE;
}
