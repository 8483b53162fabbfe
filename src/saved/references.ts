import type { Request } from '../protocol/request';
import { hasEstimates, refuse, type Fit, type Refusal } from '../protocol/result';
import { quotedList } from '../protocol/words';
import { inputFrom, labelsOf, type Input, type Origin } from './inputs';

// A reference is `analysis.estimate`. Among several fits it is `analysis[group].estimate` or `analysis[family].estimate`.

const MOST_OFFERED = 6;
const NAME = /^[\p{L}_][^.[\]]*/u;

/** Whether a reference could name an analysis that is called so. */
export function isReferable(name: string): boolean {
  return NAME.exec(name)?.[0] === name;
}

/** The analysis that a value of `given` refers to. Undefined for a number, even one with a currency before it. */
export function referredAnalysis(value: unknown): string | undefined {
  const name = typeof value === 'string' ? NAME.exec(value)?.[0] : undefined;
  return name !== undefined && /^(?:\[|\.[^\d ])/.test((value as string).slice(name.length)) ? name : undefined;
}

/** The request's references, by the name of the input. */
export function referencesIn({ options }: Pick<Request, 'options'>): [input: string, reference: string][] {
  const given = typeof options?.given === 'object' ? Object.entries({ ...options.given }) : [];
  return given.flatMap(([name, value]) => (referredAnalysis(value) === undefined ? [] : [[name, value as string]]));
}

/** Every estimate of an analysis, by its reference. A parameter that all groups share needs no group. */
export function referencesTo(analysis: string, { request, result }: Origin): Map<string, [fit: Fit, name: string]> {
  const fits = result.fits.filter(hasEstimates);
  const shared = ((request.options?.shared ?? []) as string[]).filter((name) =>
    Object.hasOwn(fits[0]?.estimates ?? {}, name),
  );
  const references = new Map(shared.map((name): [string, [Fit, string]] => [`${analysis}.${name}`, [fits[0], name]]));
  for (const fit of fits) {
    const selector = labelsOf(fit, result)
      .map((label) => `[${label}]`)
      .join('');
    for (const name of Object.keys(fit.estimates)) references.set(`${analysis}${selector}.${name}`, [fit, name]);
  }
  return references;
}

/** The best family of a ranking can change with the data, so a reference has to name its family. */
export function followReference(reference: string, analysis: string, origin: Origin): Input | Refusal {
  const references = referencesTo(analysis, origin);
  const found = references.get(reference);
  if (found) return inputFrom(origin, ...found);
  const alike = [...references].filter(([, [, name]]) => reference.endsWith(`.${name}`));
  const texts = (alike.length > 0 ? alike : [...references]).map(([text]) => text);
  const offered = quotedList(texts, MOST_OFFERED);
  return refuse('unknown-reference', `"${reference}" names no one estimate. Use one of ${offered}.`, {
    formula: reference,
  });
}
