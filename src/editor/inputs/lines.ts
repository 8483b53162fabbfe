import { readCell } from '../../data/cells/cell';
import { LINE_END } from '../../data/text/lines';
import { tokenize } from '../../formula/tokens';

export interface Definitions {
  given: Record<string, string>;
  derived: Record<string, string>;
  /** The lines that define nothing, or a name that is already defined. */
  unread: string[];
}

const COMMENT = /(?:#|\/\/).*/;
const BULLET = /^(?:[-*•]|const|let|var)\s+/;

/** Reads lines such as `l = 1.00 ± 0.01` and `g = 4*pi^2*l/T^2`. */
export function definitionsIn(text: string): Definitions {
  const lines = text
    .split(LINE_END)
    .flatMap((line) => line.replace(COMMENT, '').split(';'))
    .map((line) => line.trim())
    .filter(Boolean);
  const [values, unread] = [new Map<string, string>(), [] as string[]];
  for (const line of lines) {
    const [, name = '', value] = /^([^=]*?)\s*=(?!=)\s*(.*[^,\s])/.exec(line.replace(BULLET, '')) ?? [];
    const [first, second] = tokenize(name);
    if (first.kind === 'name' && second.kind === 'end' && !values.has(name)) values.set(name, value);
    else unread.push(line);
  }
  const isMeasurement = ([, value]: [string, string]): boolean => {
    const cell = readCell(value);
    // In 2pi and 2l, what follows the number is no unit.
    if (cell.kind === 'number')
      return !/^(?:pi|π)$/.test(cell.unit) && !(values.has(cell.unit) && !value.includes(' '));
    return /±|\+\/-/.test(value);
  };
  const entries = [...values];
  return {
    given: Object.fromEntries(entries.filter(isMeasurement)),
    derived: Object.fromEntries(entries.filter((entry) => !isMeasurement(entry))),
    unread,
  };
}
