import { writeFileSync } from 'node:fs';
import { range } from 'd3-array';
import { randomExponential, randomLcg, randomNormal, randomPoisson, randomWeibull } from 'd3-random';

// Writes simulated samples. Each has its own seed, so that adding one leaves the others as they are.

type Random = () => number;

function write(name: string, seed: number, model: string, make: (random: Random, normal: Random) => string[]): void {
  const random = randomLcg(seed);
  const lines = [`# Simulated: ${model}`, ...make(random, randomNormal.source(random)())];
  writeFileSync(`media/samples/simulated-${name}`, `${lines.join('\n')}\n`);
}

/** So many values of those that fall in a window. */
function seen(count: number, [low, high]: number[], draw: Random): number[] {
  const values: number[] = [];
  while (values.length < count) values.push(...[draw()].filter((value) => low <= value && value <= high));
  return values;
}

write(
  'spring.csv',
  1,
  'masses m (g) on a spring of 2.2 N/m, with g = 9.807; lengths l (mm) to 1 mm, periods T (s) to sT',
  (_, normal) => [
    'm,l,T,sT',
    ...range(10, 90, 10).map((m) => {
      const [l, T] = [130 + (m * 9.807) / 2.2, 2 * Math.PI * Math.sqrt((m + 10) / 1000 / 2.2)];
      return [m, (l + normal()).toFixed(0), (T + 0.005 * normal()).toFixed(3), 0.005].join();
    }),
  ],
);

write(
  'assay.csv',
  2,
  'standards with Bottom 0.05, Top 2.4, EC50 12 and Hill 1.1; unknowns of dose 3, 10 and 40',
  (_, normal) => {
    const reading = (dose: number): string => (0.05 + 2.35 / (1 + (12 / dose) ** 1.1) + 0.025 * normal()).toFixed(3);
    return [
      `# The unknowns read ${[3, 10, 40].map(reading).join('; ')}`,
      'dose,absorbance',
      ...[0, 0.5, 1.5, 5, 15, 50, 150, 500].flatMap((dose) => range(3).map(() => `${dose},${reading(dose)}`)),
    ];
  },
);

write('enzyme.csv', 11, 'Michaelis-Menten rates with Vmax 100, and Km 2 untreated and 4 treated', (_, normal) => [
  'condition,substrate,rate',
  ...Object.entries({ untreated: 2, treated: 4 }).flatMap(([condition, Km]) =>
    [0.5, 1, 2, 4, 8, 16, 32].flatMap((s) =>
      range(2).map(() => `${condition},${s},${((100 * s) / (Km + s) + 2.5 * normal()).toFixed(1)}`),
    ),
  ),
]);

write(
  'lifetimes.csv',
  4,
  'Weibull lifetimes with shape 1.8 and scale 1000, each watched for 600 to 1200 hours',
  (random) => {
    const lifetime = randomWeibull.source(random)(1.8, 0, 1000);
    const rows = range(80).map(() => [lifetime(), 600 + 600 * random()]);
    return ['hours,failed', ...rows.map(([life, end]) => `${Math.min(life, end).toFixed(0)},${Number(life <= end)}`)];
  },
);

write('window.csv', 5, 'decay times with a mean life of 2.2, which a detector sees only from 0.5 to 6', (random) => [
  'time',
  ...seen(400, [0.5, 6], randomExponential.source(random)(1 / 2.2)).map((time) => time.toFixed(3)),
]);

write('angles.csv', 6, 'cosines of an angle, with a density proportional to 1 + a*x^2 and a = 1', (random) => {
  const draw = (): number => {
    const x = 2 * random() - 1;
    return 2 * random() < 1 + x ** 2 ? x : NaN;
  };
  return ['cosine', ...seen(600, [-1, 1], draw).map((x) => x.toFixed(4))];
});

write('mixture.csv', 7, 'two normal populations: 35% at 55 with SD 6, and 65% at 80 with SD 6', (random, normal) => [
  'waiting',
  ...range(250).map(() => ((random() < 0.35 ? 55 : 80) + 6 * normal()).toFixed(1)),
]);

write(
  'short-decay.csv',
  8,
  'Poisson counts with mean 60 * exp(-time / 40) + 8, stopped too early to fix tau well',
  (random) => [
    'time,counts',
    ...range(0, 65, 5).map((time) => `${time},${randomPoisson.source(random)(60 * Math.exp(-time / 40) + 8)()}`),
  ],
);

const TIMES = { parse: 120, render: 480, search: 35 };
for (const [seed, run, changes] of [
  [9, 'old', [1, 1, 1]],
  [12, 'new', [0.85, 1, 1.1]],
] as const) {
  const model = `benchmark times with 3% noise${run === 'new' ? '; parse is 15% faster than before, and search 10% slower' : ''}`;
  write(`run-${run}.csv`, seed, model, (_, normal) => [
    'benchmark,time (ms)',
    ...Object.entries(TIMES).flatMap(([name, time], i) =>
      range(12).map(() => `${name},${(time * changes[i] * Math.exp(0.03 * normal())).toFixed(1)}`),
    ),
  ]);
}
