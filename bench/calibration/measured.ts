import type { Request } from '../../src/protocol/request';
import { repeat, type Dice, type Experiment } from './experiments';

/** Points of `f` whose x and y are both read with the errors that the request states. */
function withErrors(
  { normal }: Dice,
  at: number[],
  f: (x: number) => number,
  errors: { x: number; y: number },
): Request {
  const arrays = { x: at.map((x) => x + errors.x * normal()), y: at.map((x) => f(x) + errors.y * normal()) };
  return { model: 'curve', data: { arrays }, prepare: { errors } };
}

function line(points: number): Experiment {
  const at = repeat(points, (i) => 1 + (9 * i) / (points - 1));
  return (dice) => ({ request: withErrors(dice, at, (x) => 2 * x + 1, { x: 0.3, y: 0.2 }), truth: { m: 2, q: 1 } });
}

function decay(points: number): Experiment {
  const at = repeat(points, (i) => (10 * i) / (points - 1));
  return (dice) => ({
    request: {
      ...withErrors(dice, at, (x) => 10 * Math.exp(-x / 3), { x: 0.1, y: 0.1 }),
      options: { preset: 'exponential' },
    },
    truth: { A: 10, tau: 3 },
  });
}

export const ERRORS_IN_X: Record<string, Experiment> = {
  'Line, 10 points': line(10),
  'Line, 100 points': line(100),
  'Decay, 15 points': decay(15),
  'Decay, 150 points': decay(150),
  'T² against length, 8 points': ({ normal }) => {
    const lengths = repeat(8, (i) => 0.2 * (i + 1));
    const arrays = {
      l: lengths.map((l) => l + 0.005 * normal()),
      T: lengths.map((l) => 2 * Math.PI * Math.sqrt(l / 9.81) + 0.01 * normal()),
    };
    return {
      request: {
        model: 'curve',
        data: { arrays },
        columns: { x: 'l', y: 'T^2' },
        prepare: { errors: { l: 0.005, T: 0.01 } },
        options: { formula: '4*pi^2*x/g' },
      },
      truth: { g: 9.81 },
    };
  },
};

/** A new measurement of an input, as a request writes it. */
function measure({ normal }: Dice, value: number, error: number): string {
  return `${value + error * normal()} ± ${error}`;
}

const STEPS = repeat(8, (i) => i + 1);

export const GIVEN: Record<string, Experiment> = {
  'In `derived`, from a mean of 5': (dice) => ({
    request: {
      model: 'gaussian',
      data: { arrays: { T: repeat(5, () => 2 + 0.02 * dice.normal()) } },
      options: { given: { l: measure(dice, 1, 0.005) }, derived: { g: '4*pi^2*l/mean^2' } },
    },
    truth: { g: Math.PI ** 2 },
  }),
  'In the formula, with error bars': (dice) => ({
    request: {
      model: 'curve',
      data: { arrays: { x: STEPS, y: STEPS.map((x) => 10 * Math.exp(-x / 3) + 1 + 0.1 * dice.normal()) } },
      prepare: { errors: { y: 0.1 } },
      options: { formula: 'A*exp(-x/tau) + B', given: { B: measure(dice, 1, 0.1) } },
    },
    truth: { A: 10, tau: 3 },
  }),
  'In the formula, without error bars': (dice) => ({
    request: {
      model: 'curve',
      data: { arrays: { x: STEPS, y: STEPS.map((x) => 6 * x + 0.5 * dice.normal()) } },
      options: { formula: 'k*x/d', given: { d: measure(dice, 0.5, 0.003) } },
    },
    truth: { k: 3 },
  }),
  "In a column's formula": (dice) => ({
    request: {
      model: 'curve',
      data: { arrays: { I: STEPS, V: STEPS.map((I) => 2 * I + 0.1 * dice.normal()) } },
      columns: { x: 'I', y: 'V/gain' },
      prepare: { errors: { V: 0.1 } },
      options: { preset: 'proportional', given: { gain: measure(dice, 4, 0.02) } },
    },
    truth: { m: 0.5 },
  }),
  'With no data': (dice) => ({
    request: {
      model: 'propagate',
      options: { given: { l: measure(dice, 1, 0.01), T: measure(dice, 2, 0.02) }, derived: { g: '4*pi^2*l/T^2' } },
    },
    truth: { g: Math.PI ** 2 },
  }),
};
