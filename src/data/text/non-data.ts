import type { PassedOver } from '../../protocol/reading';
import { clean, readCell } from '../cells/cell';

/** The reason given for the line by which a printout shows that it leaves rows out. */
export const OMISSION = 'rows left out of a printout';

/** The characters with which a comment or a code fence can start. */
export const ASIDE_STARTS = '#%/`~';

const LISTED = 20;
const COMMENT = /^(?:#+|%+|\/\/+)/;
const RULE = /^(?=.*(?:[-=─━═╌_*]{3}|:-|-:))[-=+:|_*\s\u2500-\u257f]+$/;
const ELLIPSIS = /^(?=.*(?:\.{3}|[…⋮]))[\s.…⋮,;|│┆]+$|^# .{0,12}\d more rows?/;
const PRINTOUT_FOOTER = /^\[\d+ rows x \d+ columns\]$|^\(\d+ rows?\b|^\d+ rows? in set|(?:^|, )dtype: \w+$/;

/** A line that opens a section of an instrument's file: `$DATA:`, `[Data]`, `<<DATA>>` or `*** Data ***`. */
export const SECTION_MARK = /^\s*(?:\$[A-Z_]+:|\[[A-Za-z][\w ]*\]|<<[A-Z][\w ]*>>|>{3,}[A-Z][\w ]*<{3,})[\s,;]*$/;

/** Why a line is not a row in any table, if it is not. */
export function nonDataKind(line: string, comments: boolean): string | undefined {
  const text = clean(line.slice(0, 2000));
  if (/^(?:[\s,;|]|"")*$/.test(text)) return 'blank';
  if (/^(?:```|~~~)/.test(text)) return 'code fence';
  if (ELLIPSIS.test(text)) return OMISSION;
  if (RULE.test(text)) return 'rule';
  if (PRINTOUT_FOOTER.test(text)) return 'footer';
  return comments && isComment(text) ? 'comment' : undefined;
}

/** `#N/A` and `#DIV/0!` are cells, and so is the first name in `#,mass`. */
function isComment(text: string): boolean {
  if (!COMMENT.test(text) || /^[#%][,;]/.test(text)) return false;
  const [start] = text.split(/[\s,;|]/, 1);
  return !/^#\p{L}/u.test(start) || readCell(start).kind !== 'missing';
}

/** A comment with its marker blanked, so that what it says stays in its columns. */
export function uncomment(line: string): string {
  return line.replace(/^\s*(?:#+|%+|\/\/+)/, (marker) => ' '.repeat(marker.length));
}

/** Adds a stretch to a list, joined to the last where it continues it. A full list only takes new reasons. */
export function passOver(list: PassedOver[], stretch: PassedOver): void {
  const last = list.at(-1);
  if (last?.reason === stretch.reason && last.lastLine + 1 >= stretch.line) last.lastLine = stretch.lastLine;
  else if (list.length < LISTED || !list.some(({ reason }) => reason === stretch.reason)) {
    list.push({ ...stretch, text: excerpt(stretch.text) });
  }
}

export function movedStretch(stretch: PassedOver, move: (line: number) => number): PassedOver {
  return { ...stretch, line: move(stretch.line), lastLine: move(stretch.lastLine) };
}

/** The start of a text, short enough for a message. */
export function excerpt(text: string): string {
  const start = clean(text.slice(0, 200)).replace(/\s+/g, ' ');
  return start.length > 60 ? `${start.slice(0, 59)}…` : start;
}
