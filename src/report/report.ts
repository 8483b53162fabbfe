import type { Declaration } from '../protocol/declaration';
import type { Comparison, Fit } from '../protocol/result';
import { countsOf, dataUnit, formatOf, subjectOf } from './labels';
import {
  baselineTable,
  comparisonsTable,
  percentilesTable,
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
  /** What the panel shows beside the result: the robust summary of the shown fit, and its comparison with a baseline. */
  robust?: { model: Declaration; fit: Fit };
  baseline?: Omit<Comparison, 'group'> & { label: string };
}

export function reportOf(subject: Exported): Block[] {
  const { model, result, source, shown = 0, robust, baseline } = subject;
  const unit = dataUnit(model, result.data);
  const detailed = new Map<string | undefined, Fit>();
  result.fits.forEach((fit, index) => {
    if (index === shown || !detailed.has(fit.group)) detailed.set(fit.group, fit);
  });
  const facts = [source, countsOf(model, result.fits, result.data), formatOf(result.data)];
  return [
    { heading: `${model.title}: ${subjectOf(model, result.data)}` },
    { paragraph: facts.filter(Boolean).join(' · ') },
    ...tables(overviewTable(subject, shown), comparisonsTable(subject)),
    ...[...detailed.values()].flatMap((fit) => [
      ...fitBlocks(subject, fit),
      ...tables(robust && fit === result.fits[shown] ? percentilesTable(robust.model, robust.fit, unit) : undefined),
    ]),
    ...(baseline ? [{ heading: `Baseline: ${baseline.label}` }, { table: baselineTable(baseline, unit) }] : []),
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
