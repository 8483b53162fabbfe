import type { Declaration } from '../protocol/declaration';
import type { Request, TypedSummary } from '../protocol/request';
import { flagsOf } from './flags';

export type Shell = 'posix' | 'powershell';

/** A request as the flags hold it. Without a file or a summary, the data is standard input. */
export type Invocation = Omit<Request, 'model' | 'data'> & { file?: string; summary?: Partial<TypedSummary> };

/** The `stima` command that repeats an analysis. */
export function commandFor(model: Declaration, invocation: Invocation, shell: Shell): string {
  const words = flagsOf(model).flatMap(({ flag, part, name, takes, many, parse, print }) => {
    const value = (invocation[part] as Record<string, unknown> | undefined)?.[name];
    if (value === undefined || (value === null && part !== 'columns')) return [];
    if (!takes) return value === parse('') ? [`--${flag}`] : [];
    return (many ? [value].flat() : [value]).flatMap((one) => [`--${flag}`, print(one as never)]);
  });
  const file = invocation.file === undefined ? [] : [invocation.file.replace(/^-/, './-')];
  return ['stima', model.id, ...file, ...words].map((word) => quoted(word, shell)).join(' ');
}

/** The flags that make one change to a request, as advice in a message. */
export function flagsFor(model: Declaration, change: Invocation): string {
  return commandFor(model, change, 'posix').split(' ').slice(2).join(' ');
}

function quoted(word: string, shell: Shell): string {
  if (shell === 'posix') return /^[\w./:,+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
  // PowerShell reads typographic quotes as quotes too, and a bare word with digits or commas as a number or a list.
  return /^(--)?[a-z][\w-]*$/i.test(word) ? word : `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`;
}
