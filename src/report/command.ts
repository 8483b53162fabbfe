import type { Declaration } from '../protocol/declaration';
import type { Request, TypedSummary } from '../protocol/request';
import type { Fix } from '../protocol/result';
import { flagsOf } from './flags';

export type Shell = 'posix' | 'powershell';

/** A request as the flags hold it. Without a file or a summary, the data is standard input. */
export type Invocation = Omit<Request, 'model' | 'data'> & { files?: string[]; summary?: Partial<TypedSummary> };

/** The `stima` command that repeats an analysis. */
export function commandFor(model: Declaration, invocation: Invocation, shell: Shell): string {
  const words = flagsOf(model).flatMap(({ flag, part, name, takes, many, parse, print }) => {
    const value = (invocation[part] as Record<string, unknown> | undefined)?.[name];
    if (value === undefined || (value === null && part !== 'columns')) return [];
    if (!takes) return value === parse('') ? [`--${flag}`] : [];
    const texts = (many ? [value].flat() : [value]).map((one) => print(one as never));
    return texts.flatMap((text) => (text === '' && part !== 'format' ? [] : [`--${flag}`, text]));
  });
  const files = (invocation.files ?? []).map((file) => file.replace(/^-/, './-'));
  return ['stima', model.id, ...files, ...words].map((word) => quoted(word, shell)).join(' ');
}

/** A way on as flags: those to add, or to leave out, or the other model to run. */
export function adviceOn(model: Declaration, { label, model: other = model.id, ...change }: Fix): string {
  const added =
    other === model.id ? commandFor(model, change, 'posix').split(' ').slice(2).join(' ') : `stima ${other}`;
  const dropped = flagsOf(model).filter(
    ({ part, name }) => part !== 'summary' && Object.hasOwn(change[part] ?? {}, name),
  );
  // Of a switch and its opposite, the first stands for both.
  const flags = dropped.filter(({ name }, i) => name !== dropped[i - 1]?.name).map(({ flag }) => `--${flag}`);
  return `${label}: ${added || `leave out ${flags.join(' and ')}`}`;
}

function quoted(word: string, shell: Shell): string {
  if (shell === 'posix') return /^[\w./:,+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
  // PowerShell reads typographic quotes as quotes too, and a bare word with digits or commas as a number or a list.
  return /^(--)?[a-z][\w-]*$/i.test(word) ? word : `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`;
}
