import { dimensionOf, KNOWN_UNIT } from '../../cells/units';
import type { Dialect } from '../split';
import { candidateFor, type Candidate } from './candidate';
import { areSingleNumbers } from './comma';
import { cutsOf } from './gaps';
import type { Overrides } from '../layout';
import { SEPARATORS } from './purity';
import { contentOf, type Head } from './rows';

const SPACED_UNIT = new RegExp(String.raw`\d ${KNOWN_UNIT}`, 'u');

/** The best of the ways to read a head as a table. */
export function bestCandidate(head: Head, overrides: Overrides): Candidate | undefined {
  let best: Candidate | undefined;
  for (const dialect of dialectsFor(head, overrides.separator)) {
    const candidate = candidateFor(head, dialect, overrides.header);
    if (!candidate) continue;
    const alternatives = [cutAtGaps(candidate, head, overrides.header), candidate];
    const chosen = alternatives.find(
      (alternative) => alternative && (overrides.separator || isPlausible(alternative, head, overrides)),
    );
    if (chosen && (!best || chosen.score > best.score + 1e-9)) best = chosen;
    if (best && explainsAll(best, head)) break;
  }
  return best;
}

/** Named columns of whole numbers and words on every line, which no later candidate can better. */
function explainsAll({ names, fields, body, regularity, purity, dialect }: Candidate, head: Head): boolean {
  const isClean = regularity === 1 && purity === 1 && body.length === contentOf(head).length - 1;
  return isClean && names?.length === fields && fields > 1 && dialect.separator !== ' ';
}

/** Those whose separator occurs at all, in the order in which they win a tie. */
function dialectsFor(head: Head, given: string | undefined): Dialect[] {
  const content = contentOf(head);
  const text = content.join('\n');
  const barred = content.filter((line) => /^\s*\||[│┃]/.test(line));
  const isRuled = head.lines.some((line) => line.nonData === 'rule' && line.text.includes('|'));
  const framed = isRuled || 2 * barred.length >= content.length;
  const delimited = (separator: string): Dialect =>
    separator === '|' && framed ? { separator, framed } : { separator };
  const aligned: Dialect[] = [
    ...(SPACED_UNIT.test(text) ? [{ separator: ' ', joinsUnits: true }] : []),
    { separator: ' ' },
    ...(/\p{L} \p{L}.{0,200} {2}\S/u.test(text) ? [{ separator: ' ', joinsWords: true }] : []),
  ];
  if (given !== undefined) return given === ' ' ? aligned : [delimited(given)];
  const occurring = SEPARATORS.filter((separator) => text.includes(separator) || (separator === '|' && framed));
  return [...occurring.map(delimited), { separator: '' }, ...(/\S[ \t]+\S/.test(text) ? aligned : [])];
}

function isPlausible({ dialect, fields, names, body }: Candidate, head: Head, { decimal }: Overrides): boolean {
  const { separator, framed } = dialect;
  if (separator === '' || framed) return true;
  if (fields === 1) return names !== undefined && names.length > 1;
  if (separator === ',' && decimal === ',') return !areSingleNumbers(head, body[0]?.line);
  // Blanks must not part `1.2 s` and `800 ms` from their units.
  const hasMixedTimes = (column: number): boolean => {
    const units = new Set(body.map(({ cells }) => cells[column]));
    return units.size > 1 && [...units].every((unit) => dimensionOf(unit) === 's');
  };
  return separator !== ' ' || !body[0]?.cells.some((_, column) => hasMixedTimes(column));
}

/** The same lines cut where they all have a gap, if that makes rows that are at least as regular. */
function cutAtGaps(candidate: Candidate, head: Head, hasHeader?: boolean): Candidate | undefined {
  const { separator, joinsUnits, joinsWords } = candidate.dialect;
  const cuts = separator === ' ' && !joinsUnits && !joinsWords ? cutsOf(candidate, head) : undefined;
  const cut = cuts && candidateFor(head, { separator, cuts }, hasHeader);
  if (!cut) return undefined;
  // A column that has no name and few cells is only where a long row spills over.
  const isSpill = (column: number): boolean =>
    !cut.names?.[column] && 2 * cut.body.filter(({ cells }) => cells[column]).length <= cut.body.length;
  return cut.score >= candidate.score && !cut.numeric.some((_, column) => isSpill(column)) ? cut : undefined;
}
