import { median, sum } from 'd3-array';
import { estimationOf, plainParameter, rankOf } from '../../inference/estimation';
import { inputsOf, inputsTerm } from '../../inference/inputs';
import { bestOf, finished, minimise } from '../../inference/optimum';
import { byName, wantsPosterior } from '../../inference/settings';
import { othersOf, profiled } from '../../inference/sharing';
import { dispersed, sumOf, type Term } from '../../likelihood/term';
import { chiSquareCdf, fisherTail } from '../../numeric/special';
import { isRefusal, refuse, type Fitted, type Refusal } from '../../protocol/result';
import { listed } from '../../protocol/words';
import { pIs } from '../../report/round';
import type { CurveOptions } from './options';
import { hasErrorBars, termOf } from './problem';
import type { Scatter } from './scatter';
import { parametersOf, type Solved } from './solve';

/** The groups at their joint minimum. */
export interface Tied {
  fits: Solved[];
  /** The parameters that they have in common, measured inputs included. */
  shared: string[];
  /** For each group, the deviance of the others as a function of those. */
  others: Term[][];
  /** How many parameters the data determines, in all. */
  rank: number;
}

const MOST_STARTS = 4;

/** Takes separate fits to their joint minimum, where they share parameters or their formula has measured inputs. */
export function tie(separate: Solved[], options: CurveOptions): Tied | Refusal {
  const [{ problem }] = separate;
  const { parameters, bounds } = problem.measuredShape ?? problem.shape;
  const stray = options.shared?.find((name) => !problem.curve.parameters.includes(name));
  if (stray !== undefined) {
    const fixes = [
      { label: `Leave out ${stray}`, options: { shared: options.shared?.filter((name) => name !== stray) } },
    ];
    return refuse(
      'option',
      `“${stray}” is shared, but is not a parameter of the formula. Its parameters are ${listed(problem.curve.parameters)}.`,
      { fixes },
    );
  }
  const measured = parameters.slice(problem.shape.parameters.length);
  const common = separate.length > 1 ? problem.shape.parameters.filter((name) => options.shared?.includes(name)) : [];
  const shared = [...common, ...measured];
  if (shared.length === 0)
    return { fits: separate, shared, others: separate.map(() => []), rank: sum(separate, (fit) => rankOfFit(fit)) };
  if (common.length > 0 && wantsPosterior(options))
    return refuse('option', 'A posterior is for one group at a time, so it cannot have shared parameters.', {
      fixes: [{ label: 'Share none', options: { shared: [] } }],
    });

  const values = measured.map((name) => byName(options.given).get(name)?.value ?? NaN);
  const starts = separate.map(({ optimum }) => [...optimum.theta, ...values]);
  const problems = separate.map((fit) => ({ ...fit.problem, shape: fit.problem.measuredShape ?? fit.problem.shape }));
  const terms = problems.map(termOf);
  const groups = terms.map((term, i) => profiled(term, bounds, starts[i], shared));
  const deviance = sumOf(groups);
  const inputs = inputsOf(options);
  const names = [...new Set([...shared, ...(measured.length > 0 ? inputs.names : [])])];
  const effort = {
    bounds: names.map((name) => bounds[parameters.indexOf(name)] ?? ([-Infinity, Infinity] as const)),
    relative: 1e-14,
    iterations: 100,
  };
  const startOf = (valueOf: (j: number) => number): number[] =>
    names.map((name) =>
      parameters.includes(name) ? valueOf(parameters.indexOf(name)) : inputs.values[inputs.names.indexOf(name)],
    );
  const middle = startOf((j) => median(starts, (theta) => theta[j]) ?? NaN);
  const candidates =
    starts.length > 1 && starts.length <= MOST_STARTS ? starts.map((theta) => startOf((j) => theta[j])) : [];

  // Against the inputs, the data weighs by its scatter, which in turn depends a little on where they end up.
  const degrees = Math.max(deviance.count - separate.length * (parameters.length - shared.length) - common.length, 1);
  const isWeighed = measured.length > 0 && problem.noise.isDispersed && !hasErrorBars(problem);
  let theta = middle;
  for (let round = 0; round < (isWeighed ? 3 : 1); round++) {
    const data = isWeighed
      ? dispersed(deviance, deviance.value(theta.slice(0, shared.length)) / degrees || 1)
      : deviance;
    const whole = measured.length > 0 ? sumOf([data, inputsTerm(inputs)]) : data;
    const best = bestOf([theta, ...candidates].map((from) => minimise(whole, from, effort)));
    if (!best?.converged)
      return refuse(
        'no-joint-fit',
        `No values of ${listed(shared)} were found that suit ${common.length > 0 ? 'all groups' : 'the data'}. Try starting values or bounds.`,
      );
    theta = finished(best).theta;
  }
  const at = theta.slice(0, shared.length);
  const fits = groups.map((group, i): Solved => ({
    problem: problems[i],
    term: terms[i],
    optimum: { ...separate[i].optimum, ...group.best(at) },
  }));
  const ownRank = sum(fits, (fit) => rankOfFit(fit, shared));
  const commonRank = rankOf(
    estimationOf(
      deviance,
      shared.map((name, k) => plainParameter(name, common.includes(name) ? [...effort.bounds[k]] : [at[k], at[k]])),
      { ...fits[0].optimum, ...deviance.linearise?.(at) },
    ),
  );
  return { fits, shared, others: othersOf(groups, at), rank: ownRank + commonRank };
}

/** How many of a fit's parameters its data determines, with some held still. */
function rankOfFit({ problem, term, optimum }: Solved, held: string[] = []): number {
  const parameters = parametersOf(problem).map((each, j) =>
    held.includes(each.name) ? plainParameter(each.name, [optimum.theta[j], optimum.theta[j]]) : each,
  );
  return rankOf(estimationOf({ ...term, curvature: undefined }, parameters, optimum));
}

/** The shared fit against separate ones: by F where the scatter is estimated, and else by the likelihood ratio. */
export function sharingTest(
  separate: Solved[],
  tied: Tied,
  scatterOf: (apart: Tied) => Scatter,
  options: CurveOptions,
): Pick<Fitted, 'sharing' | 'notes'> {
  const names = separate[0].problem.shape.parameters.filter((name) => options.shared?.includes(name));
  if (names.length === 0) return { notes: [] };
  if (separate.length < 2)
    return { notes: [{ code: 'sharing', message: 'There is only one group, so nothing is shared.' }] };
  // Measured inputs move in both of the fits that are compared.
  const apart = tie(separate, { ...options, shared: [] }) as Tied;
  const [together, alone] = [tied, apart].map(({ fits = separate }) => sum(fits, ({ optimum }) => optimum.value));
  const saved = (apart.rank ?? NaN) - tied.rank;
  const left = sum(separate, ({ term }) => term.count) - apart.rank;
  // Wrong sharing leaves runs in the residuals, which must not count as noise against the test of it.
  const { degrees, inflation } = scatterOf(isRefusal(apart) ? tied : apart);
  const gain = Math.max(together - alone, 0) / inflation;
  const pValue =
    degrees === Infinity
      ? chiSquareCdf(gain, saved, 'upper')
      : fisherTail(gain / saved / (alone / left), saved, Math.min(left, degrees));
  if (!(saved > 0 && pValue >= 0))
    return {
      notes: [
        { code: 'sharing', message: `The groups share ${listed(names)}. They have too few points to test that.` },
      ],
    };
  const p = pIs(pValue);
  const subject = `${names.length > 1 ? 'one set of' : 'one'} ${listed(names)}`;
  const message =
    pValue < 0.05
      ? `The groups differ in ${listed(names)}: ${subject} fits clearly worse than separate ones (${p}).`
      : `No clear difference in ${listed(names)}: ${subject} for all groups fits about as well as separate ones (${p}).`;
  return {
    sharing: { pValue },
    notes: [
      {
        code: 'sharing',
        message,
        ...(pValue < 0.05 && { warning: true, fixes: [{ label: 'Fit separately', options: { shared: [] } }] }),
      },
    ],
  };
}
