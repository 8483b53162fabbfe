import { quantileFor } from '../inference/estimation';
import type { Measurement, Request } from '../protocol/request';
import { isRefusal, refuse, type Fit, type Fitted, type Note, type Refusal } from '../protocol/result';

/** A finished analysis whose estimates can be inputs of others. */
export interface Origin {
  /** In words, to follow "from". */
  label: string;
  /** With numbers in place of its references. */
  request: Request;
  result: Fitted;
  /** Those of its own inputs that are estimates of other analyses. */
  inputs: Map<string, Input>;
}

/** An estimate as a measured input. */
export interface Input extends Measurement {
  origin: Origin;
  fit: Fit;
  name: string;
}

/** Where an estimate has only an interval, its error is that of a normal one as wide. */
export function inputFrom(origin: Origin, fit: Fit, name: string): Input | Refusal {
  const { value, se, interval } = fit.estimates[name];
  const { low = -Infinity, high = Infinity, level = 0.95 } = interval ?? {};
  const isExact = !interval && (Object.hasOwn(origin.request.options?.fixed ?? {}, name) || !fit.notes.some(isWarning));
  const error = se ?? (isExact && hasErrors(fit) ? 0 : (high - low) / (2 * quantileFor(level, Infinity)));
  return Number.isFinite(error)
    ? { origin, fit, name, value, error }
    : refuse('no-error', `“${name}” has no error in ${origin.label}, so it cannot be a measured input.`);
}

/** The group, the benchmark and the family that tell a fit from the others of its result. */
export function labelsOf(fit: Fit, { fits }: Fitted): string[] {
  const isRanked = fits.some((other) => other !== fit && other.group === fit.group && other.each === fit.each);
  return [fit.each, fit.group, isRanked ? fit.family : undefined].filter((label) => label !== undefined);
}

/** Below this many degrees of freedom, a 95% t interval is over a tenth wider than a normal one. */
const FEW_DEGREES = 12;

/** Where an input comes from and what it loses on the way, to follow "a is". */
export function provenanceOf({ origin, fit, name }: Input): string {
  const { se, interval, degreesOfFreedom = Infinity } = fit.estimates[name];
  const labels = labelsOf(fit, origin.result);
  const doubt = [...fit.notes, ...origin.result.notes].find(isWarning);
  return [
    `${name}${labels.length > 0 ? ` of ${labels.join(', ')}` : ''} from ${origin.label}.`,
    se === undefined && interval && 'Its error is taken from the width of its interval.',
    degreesOfFreedom < FEW_DEGREES &&
      `Its error rests on ${Math.round(degreesOfFreedom)} degrees of freedom and is taken as known, so intervals here may be too narrow.`,
    doubt && `That analysis warns: ${doubt.message}`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function originNote(name: string, provenance: string): Note {
  return {
    code: 'input-origin',
    message: provenance.startsWith(`${name} from `)
      ? `${name} comes${provenance.slice(name.length)}`
      : `${name} is ${provenance}`,
  };
}

export function withNotes<R extends Fitted | Refusal>(result: R, notes: Note[]): R {
  return isRefusal(result) || notes.length === 0 ? result : { ...result, notes: [...result.notes, ...notes] };
}

function isWarning({ warning }: Note): boolean {
  return warning === true;
}

/** A value that comes without an interval among others that have one is fixed, or a formula of fixed values. */
function hasErrors({ estimates }: Fit): boolean {
  return Object.values(estimates).some(({ interval }) => interval);
}
