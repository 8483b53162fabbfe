import type { Declaration } from '../protocol/declaration';
import { cliFlagsOf } from './arguments';

const WIDTH = 100;

export function generalHelp(models: Declaration[]): string {
  return `Usage: stima MODEL [FILE…] [flags]
       stima run NAME.stima.json [flags]

Estimates parameters from a table, a workbook, a list of numbers or a log. Several files are one
table, with a column "file". No file means standard input.

Models:
${twoColumns(models.map(({ id, description }) => [id, description]))}

"stima MODEL --help" lists a model's flags. Exit status: 0 fitted, 1 refused, 2 bad usage,
3 slower than --fail-above allows.
`;
}

export function modelHelp(model: Declaration): string {
  return `Usage: stima ${model.id}${model.roles.length > 0 ? ' [FILE…]' : ''} [flags]\n\n${model.description}.\n\n${flagsHelp(model)}\n`;
}

export function runHelp(): string {
  return `Usage: stima run NAME.stima.json [flags]

Runs every saved analysis of the file. Each fault is named with its place, the other analyses still
run, and the exit status is then 1.

${flagsHelp()}
`;
}

function flagsHelp(model?: Declaration): string {
  return twoColumns(cliFlagsOf(model).map(({ flag, takes = '', help }) => [`--${flag} ${takes}`, help]));
}

function twoColumns(rows: string[][]): string {
  const indent = Math.max(...rows.map(([left]) => left.length)) + 4;
  const line = new RegExp(`\\S.{0,${WIDTH - indent - 1}}(?=\\s|$)`, 'g');
  return rows
    .map(([left, right]) => `  ${left}`.padEnd(indent) + right.match(line)?.join(`\n${' '.repeat(indent)}`))
    .join('\n');
}
