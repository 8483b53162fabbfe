import type { Comparison, Fit, Fix, Note } from '../protocol/result';
import { askedOf } from './asked';
import { baselineTable, changesTables, comparisonsTable } from './comparisons';
import { countsOf, dataUnit, formatOf, subjectOf } from './labels';
import {
  companionTable,
  estimatesTable,
  fitTitle,
  matrixTables,
  methodsOf,
  overviewTable,
  predictionsTable,
  simulationTable,
  statisticsTable,
  withoutEmptyColumns,
  type Subject,
  type TextTable,
} from './tables';

/** A whole result as plain text in blocks, which each document format escapes and lays out in its own way. */
export type Block = { heading: string } | { table: TextTable } | { paragraph: string };

export interface Exported extends Subject {
  /** Where the data came from. */
  source?: string;
  /** In a ranking, the fit to report in full in place of its group's best. */
  shown?: number;
  /** What the panel shows beside the result: the fits of the model's companion, and the comparison with a baseline. */
  robust?: Fit[];
  baseline?: Omit<Comparison, 'group'> & { label: string };
  /** How to take a way on, where the reader can. */
  advise?: (fix: Fix) => string;
}

/** What was asked, what to doubt, the answer, and then the detail. */
export function reportOf(subject: Exported): Block[] {
  const { model, result, source, shown = 0, baseline } = subject;
  const detailed = new Map<string | undefined, Fit>();
  result.fits.forEach((fit, index) => {
    if (!model.comparesRuns && (index === shown || !detailed.has(fit.group))) detailed.set(fit.group, fit);
  });
  const facts = [source, countsOf(model, result.fits, result.data), formatOf(result.data)];
  const asked = askedOf(model, result).map(([label, text]) => `${label}: ${text}`);
  // Runs are too many to list one by one, so only what departs from the textbook is told of them.
  const ofRuns = (model.comparesRuns ? result.fits : []).flatMap((fit) =>
    fit.notes
      .filter(({ fixes }) => fixes)
      .map((note) => ({ ...note, message: `${fitTitle(model, fit)}: ${note.message}` })),
  );
  return [
    { heading: [model.title, subjectOf(model, result.data)].filter(Boolean).join(': ') },
    ...paragraphs(facts.filter(Boolean).join(' · '), asked.join(' · ')),
    ...told(
      subject,
      result.notes.filter(({ warning }) => warning),
    ),
    ...tables(
      overviewTable(subject, shown),
      comparisonsTable(subject),
      ...(model.comparesRuns ? changesTables(subject) : []),
    ),
    ...told(
      subject,
      result.notes.filter((note) => !note.warning && isLeading(note)),
    ),
    ...[...detailed.values()].flatMap((fit) => fitBlocks(subject, fit)),
    ...(baseline
      ? [{ heading: `Baseline: ${baseline.label}` }, { table: baselineTable(baseline, dataUnit(model, result.data)) }]
      : []),
    ...told(subject, [...ofRuns, ...result.notes.filter((note) => !isLeading(note))]),
  ];
}

/** A warning, a verdict, or what the errors assume. */
export function isLeading({ warning, code }: Note): boolean {
  return warning === true || ['verdict', 'errors', 'sharing', 'first'].includes(code);
}

function fitBlocks(subject: Exported, fit: Fit): Block[] {
  const { model, result, robust } = subject;
  const title = fitTitle(model, fit);
  const { head, rows, remarks } = estimatesTable(subject, fit);
  const companion = robust?.find(({ group }) => group === fit.group);
  return [
    ...(title ? [{ heading: title }] : []),
    ...tables(
      withoutEmptyColumns({ head: [...head, ''], rows: rows.map((row, i) => [...row, remarks[i]]) }),
      predictionsTable(subject, fit),
    ),
    ...told(subject, fit.notes.filter(isLeading)),
    ...tables(
      simulationTable(subject, fit),
      model.companion && companion && companionTable(model.companion, companion, dataUnit(model, result.data)),
      statisticsTable(subject, fit),
    ),
    ...paragraphs(methodsOf(subject, fit)),
    ...told(
      subject,
      fit.notes.filter((note) => !isLeading(note)),
    ),
    ...tables(...matrixTables(subject, fit)),
  ];
}

function told({ advise }: Exported, notes: Note[]): Block[] {
  return paragraphs(
    ...notes.map(({ message, warning, fixes = [] }) =>
      [warning && 'Warning:', message, ...(advise ? fixes.map((fix) => `[${advise(fix)}]`) : [])]
        .filter(Boolean)
        .join(' '),
    ),
  );
}

function paragraphs(...texts: (string | undefined)[]): Block[] {
  return texts.flatMap((paragraph) => (paragraph ? [{ paragraph }] : []));
}

function tables(...candidates: (TextTable | undefined)[]): Block[] {
  return candidates.flatMap((table) => (table?.rows.length ? [{ table }] : []));
}
