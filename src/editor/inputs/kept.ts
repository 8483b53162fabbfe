import { measurementText } from '../../protocol/request';
import { isRefusal, type Note } from '../../protocol/result';
import type { Session } from '../../protocol/session';
import { rounded } from '../../report/round';
import { Correlations, type Estimator } from '../../saved/correlations';
import { inputFrom, labelsOf, type Input } from '../../saved/inputs';
import { freeName } from './names';
import { givenOf, keptText, originsFor } from './options';

/** The estimates that wait to be measured inputs of another analysis. They last until they are taken, or the window closes. */
export class KeptInputs {
  private inputs = new Map<string, Input>();
  private correlations: Record<string, number> = {};

  /** "m = 4.446 ± 0.029" */
  get labels(): string[] {
    return [...this.inputs].map(([name, { value, error }]) => `${name} = ${rounded({ value, se: error }).estimate}`);
  }

  /**
   * Correlations are worked out now, while the data is as it was fitted. Gives a warning for each that cannot be had.
   */
  async keep(input: Input, estimate: Estimator): Promise<Note[]> {
    const earlier = [...this.inputs].map(([name, other]) => [name, inOriginOf(input, other)] as const);
    if (earlier.some(([, other]) => other.fit === input.fit && other.name === input.name)) return [];
    const name = freeName([input.name, ...labelsOf(input.fit, input.origin.result)], new Set(this.inputs.keys()));
    const related = earlier.filter(([, other]) => other.origin === input.origin);
    const before = this.inputs;
    const { correlations, notes } = await new Correlations(estimate).among(new Map([...related, [name, input]]));
    if (this.inputs !== before) return this.keep(input, estimate);
    this.inputs = new Map([...before, [name, input]]);
    this.correlations = { ...this.correlations, ...correlations };
    return notes;
  }

  /** Adds them to a session's inputs under names that are not `taken`, and keeps them no longer. */
  takeInto(session: Pick<Session, 'options' | 'origins'>, taken: Set<string>): Pick<Session, 'options' | 'origins'> {
    const { inputs, correlations } = this;
    if (inputs.size === 0) return { options: session.options, origins: session.origins };
    this.drop();
    const names = new Map<string, string>();
    for (const name of inputs.keys()) {
      const others = [...inputs.keys()].filter((other) => other !== name);
      names.set(name, freeName([name], new Set([...taken, ...others, ...names.values()])));
    }
    const given = [...inputs].map(([name, input]) => [names.get(name) ?? name, keptText(input)] as const);
    const pairs = Object.entries(correlations).map(
      ([key, value]) => [key.replace(/[^ &]+/g, (name) => names.get(name) ?? name), value] as const,
    );
    const options = {
      ...session.options,
      given: Object.fromEntries([...givenOf(session), ...given]),
      ...(pairs.length > 0 && {
        correlations: { ...(session.options.correlations as object), ...Object.fromEntries(pairs) },
      }),
    };
    return { options, origins: { ...session.origins, ...originsFor(inputs.values()) } };
  }

  drop(): void {
    this.inputs = new Map();
    this.correlations = {};
  }
}

/** An analysis is run anew at each change. An estimate that it still gives, digit for digit, is from the same fit. */
function inOriginOf({ origin }: Input, other: Input): Input {
  const fit = origin.result.fits.find(
    ({ group, family, estimates }) =>
      group === other.fit.group && family === other.fit.family && Object.hasOwn(estimates, other.name),
  );
  const again = fit && inputFrom(origin, fit, other.name);
  return again && !isRefusal(again) && measurementText(again) === measurementText(other) ? again : other;
}
