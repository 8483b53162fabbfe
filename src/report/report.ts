import type { Fit } from '../result/result';
import { countsOf, formatOf, subjectOf } from './labels';
import {
  comparisonsTable,
  estimatesTable,
  fitTitle,
  matrixTables,
  methodsOf,
  overviewTable,
  statisticsTable,
  type Subject,
  type Table,
} from './tables';

/** A whole result as plain text in blocks, which each document format escapes and lays out in its own way. */
export type Block = { heading: string } | { table: Table } | { paragraph: string };

export interface Exported extends Subject {
  /** Where the data came from. */
  source?: string;
  /** In a ranking, the fit to report in full in place of its group's best. */
  shown?: number;
  /** Further blocks, such as the comparison with a baseline. */
  appendix?: Block[];
}

export function reportOf(subject: Exported): Block[] {
  const { model, result, source, shown = 0, appendix = [] } = subject;
  const detailed = new Map<string | undefined, Fit>();
  result.fits.forEach((fit, index) => {
    if (index === shown || !detailed.has(fit.group)) detailed.set(fit.group, fit);
  });
  const facts = [source, countsOf(model, result.fits, result.data), formatOf(result.data)];
  return [
    { heading: `${model.title}: ${subjectOf(model, result.data)}` },
    { paragraph: facts.filter(Boolean).join(' · ') },
    ...tables(overviewTable(subject), comparisonsTable(subject)),
    ...[...detailed.values()].flatMap((fit) => fitBlocks(subject, fit)),
    ...appendix,
    ...result.notes.map(({ message }) => ({ paragraph: message })),
  ];
}

function fitBlocks(subject: Subject, fit: Fit): Block[] {
  const title = fitTitle(subject.model, fit);
  const remarks = [methodsOf(subject, fit), ...fit.notes.map(({ message }) => message)];
  return [
    ...(title ? [{ heading: title }] : []),
    ...tables(estimatesTable(subject, fit), statisticsTable(subject, fit), ...matrixTables(subject, fit)),
    ...remarks.flatMap((paragraph) => (paragraph ? [{ paragraph }] : [])),
  ];
}

function tables(...candidates: (Table | undefined)[]): Block[] {
  return candidates.flatMap((table) => (table?.rows.length ? [{ table }] : []));
}
