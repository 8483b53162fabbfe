import { tokenize } from '../../formula/tokens';
import type { Analysis } from '../../protocol/analysis';
import type { Declaration } from '../../protocol/declaration';
import { isRefusal } from '../../protocol/result';
import type { Session } from '../../protocol/session';
import { withoutUnit } from '../../protocol/words';

const RESERVED = ['x', 'row', 'pi', 'π', 'and', 'or', 'not'];

/** A name that a formula can use as it stands, and that is none of `taken`: `Km_treated`, `m_2`. */
export function freeName(words: string[], taken: Set<string>): string {
  const joined = words
    .join('_')
    .replace(/[^\p{L}\d]+/gu, '_')
    .replace(/^_|_$/g, '');
  const base = /^\p{L}/u.test(joined) ? joined : `v${joined}`;
  let name = base;
  for (let count = 2; taken.has(name) || RESERVED.includes(name); count++) name = `${base}_${count}`;
  return name;
}

/**
 * The names that a new input must avoid. One that is named like a parameter would constrain it, and one that is named
 * like a column would hide it. The parameters of every preset count, since the next may be chosen afterwards.
 */
export function namesInUse(model: Declaration, { options, prepare }: Session, analysis?: Analysis): Set<string> {
  const presets = model.options.flatMap((option) => (option.kind === 'choice' ? option.choices : []));
  const formulas = [
    options.formula,
    options.density,
    analysis?.hints.formula?.offer,
    ...presets.map(({ detail }) => detail),
  ];
  const fits = analysis && !isRefusal(analysis.result) ? analysis.result.fits : [];
  const records = [
    options.given,
    options.derived,
    prepare?.define,
    model.quantities,
    ...presets.map(({ derived }) => derived),
    ...fits.map(({ estimates }) => estimates),
  ];
  return new Set([
    ...formulas.flatMap((formula) => (typeof formula === 'string' ? tokenize(formula).map(({ text }) => text) : [])),
    ...records.flatMap((record) => Object.keys(record ?? {})),
    ...(analysis?.columns ?? []).flatMap(({ name }) => [name, withoutUnit(name)]),
  ]);
}
