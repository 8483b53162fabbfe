import { asLatex } from './latex';
import { asMarkdown } from './markdown';
import { reportOf, type Exported } from './report';
import { asDraws, asSheet } from './sheet';
import { asText } from './text';

interface OutputFormat {
  label: string;
  extension: string;
  write: (subject: Exported) => string;
}

/** Every form that a result can leave in, from the panel and from the CLI. */
export const FORMATS = {
  text: { label: 'Text', extension: 'txt', write: (subject) => asText(reportOf(subject)) },
  markdown: { label: 'Markdown', extension: 'md', write: (subject) => asMarkdown(reportOf(subject)) },
  latex: { label: 'LaTeX', extension: 'tex', write: (subject) => asLatex(reportOf(subject)) },
  csv: { label: 'CSV', extension: 'csv', write: (subject) => asSheet(subject, ',', '.') },
  json: {
    label: 'JSON',
    extension: 'json',
    write: ({ result, robust, baseline }) =>
      `${JSON.stringify({ ...result, robust: robust?.[0]?.group === undefined ? robust?.[0] : robust, baseline }, null, 2)}\n`,
  },
  spreadsheet: {
    label: 'Spreadsheet',
    extension: 'tsv',
    write: (subject) => asSheet(subject, '\t', subject.result.data.decimal ?? '.'),
  },
  draws: { label: 'Posterior draws', extension: 'csv', write: asDraws },
} satisfies Record<string, OutputFormat>;

export type FormatName = keyof typeof FORMATS;
