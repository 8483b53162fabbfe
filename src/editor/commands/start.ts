import { mainRole, type Declaration } from '../../protocol/declaration';
import { filterRecord } from '../../protocol/records';
import { forOtherData, tableChoice, type KeptPrior, type Session, type SourceFormat } from '../../protocol/session';
import { resumed } from '../prior';
import type { Services } from '../services';
import { nameOf, type Target } from '../sources/source';
import { openSource, type Opened } from '../sources/table';
import { askColumns, askLostRoles, columnAtCursor, movedCursor, sharedColumns } from './columns';

/** A new analysis. `table` is the one that was chosen, where the source has several. */
export interface Start
  extends
    KeptPrior,
    Pick<Session, 'source' | 'model'>,
    Partial<Pick<Session, 'format' | 'origins' | 'saved' | 'isKept'>> {
  table?: SourceFormat;
}

/** The table that the cursor is in, or else the first. */
export function openTarget(services: Services, { source, editor }: Target): Promise<Opened | undefined> {
  const cursor = movedCursor(editor);
  return openSource(services, source, cursor && cursor.line + 1);
}

/** Takes settings that were made for other data to a target, and asks for the columns. Undefined after Escape. */
export async function askStart(
  { engine }: Services,
  model: Declaration,
  { source, opened, editor, column, by, level }: Target & { opened?: Opened },
  settings: KeptPrior,
): Promise<Start | undefined> {
  const { carried } = settings;
  const options = { ...forOtherData(settings.options), ...(level !== undefined && { level }) };
  const start = { source, model: model.id, options, ...resumed(settings, nameOf(source)) };
  if (!opened) return { ...start, columns: { ...carried?.columns, ...(by && { by }) } };

  const blank = { model: model.id, options, ...opened.input };
  const main = mainRole(model).name;
  const { [main]: explained, ...others } = await sharedColumns(engine, blank, carried?.columns ?? settings.columns);
  const kept = explained && !opened.table.selected ? { [main]: explained } : {};
  // An update goes on with its column wherever the cursor happens to be. A selection of columns still counts.
  const atCursor = carried && main in kept ? undefined : columnAtCursor(opened.table, editor);
  const pointedAt = column ?? atCursor;
  // A role that was switched off for another file's prior is inferred afresh.
  const free = filterRecord(others, (name) => name !== pointedAt && !(name === null && start.typedFor));

  const columns = { ...kept, ...free, ...(by && { by }) };
  const asked = await askColumns(engine, model, { ...blank, columns }, pointedAt);
  const request = asked && (await askLostRoles(engine, model, asked, carried?.columns ?? {}));
  return (
    request && { ...start, columns: request.columns, options: request.options, table: tableChoice(request.format) }
  );
}
