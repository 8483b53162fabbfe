/** A ready-made formula. Every name in it but `x` is a parameter. */
export interface Preset {
  id: string;
  label: string;
  formula: string;
  /** The quantities that are usually wanted of it. */
  derived?: Record<string, string>;
  /** Other values that draw the same curve, where they are the usual way to name it. */
  mirrored?: (valueOf: (name: string) => number) => Record<string, number>;
  /** It is usually drawn against the logarithm of x. */
  isLogarithmic?: boolean;
  /** Parameters that are heights of the curve, and so lie from 0 to 1 where it is a probability. */
  plateaus?: string[];
}

export const DEFAULT_DEGREE = 2;
export const HIGHEST_DEGREE = 15;

const HALF_LIFE = { halfLife: 'ln(2)*tau', doublingTime: '-ln(2)*tau' };
const WIDTH_AND_AREA = { fwhm: 'sqrt(8*ln(2))*abs(sigma)', area: 'sqrt(2*pi)*A*abs(sigma)' };

export const PRESETS: Preset[] = [
  { id: 'line', label: 'Straight line', formula: 'm*x + q' },
  { id: 'proportional', label: 'Proportional', formula: 'm*x' },
  { id: 'polynomial', label: 'Polynomial', formula: polynomial(DEFAULT_DEGREE) },
  { id: 'exponential', label: 'Exponential decay or growth', formula: 'A*exp(-x/tau)', derived: HALF_LIFE },
  {
    id: 'exponential-background',
    label: 'Exponential decay on a background',
    formula: 'A*exp(-x/tau) + B',
    derived: HALF_LIFE,
  },
  { id: 'power-law', label: 'Power law', formula: 'A*x^k' },
  {
    id: 'gaussian-peak',
    label: 'Gaussian peak on a background',
    formula: 'A*exp(-(x - mu)^2/(2*sigma^2)) + B',
    derived: WIDTH_AND_AREA,
  },
  {
    id: 'gaussian-peak-slope',
    label: 'Gaussian peak on a sloping background',
    formula: 'A*exp(-(x - mu)^2/(2*sigma^2)) + B + C*(x - mu)',
    derived: WIDTH_AND_AREA,
  },
  {
    id: 'lorentzian-peak',
    label: 'Lorentzian peak on a background',
    formula: 'A/(1 + ((x - mu)/gamma)^2) + B',
    derived: { fwhm: '2*abs(gamma)', area: 'pi*A*abs(gamma)' },
  },
  {
    id: 'damped-sine',
    label: 'Damped sine',
    formula: 'A*exp(-x/tau)*sin(omega*x + phi) + B',
    derived: { period: '2*pi/abs(omega)' },
  },
  { id: 'logistic', label: 'Logistic', formula: 'L/(1 + exp(-k*(x - x0)))' },
  { id: 'michaelis-menten', label: 'Michaelis-Menten', formula: 'Vmax*x/(Km + x)' },
  {
    id: 'dose-response',
    label: 'Dose and response',
    formula: 'Bottom + (Top - Bottom)/(1 + (EC50/x)^Hill)',
    isLogarithmic: true,
    plateaus: ['Bottom', 'Top'],
    mirrored: (valueOf): Record<string, number> =>
      valueOf('Top') < valueOf('Bottom')
        ? { Top: valueOf('Bottom'), Bottom: valueOf('Top'), Hill: -valueOf('Hill') }
        : {},
  },
];

/** The straight line when none is chosen. */
export function presetOf(id: string | undefined, degree: number = DEFAULT_DEGREE): Preset {
  const preset = PRESETS.find((candidate) => candidate.id === id) ?? PRESETS[0];
  return preset.id === 'polynomial' ? { ...preset, formula: polynomial(degree) } : preset;
}

function polynomial(degree: number): string {
  return Array.from({ length: degree + 1 }, (_, k) => ['c0', 'c1*x'][k] ?? `c${k}*x^${k}`).join(' + ');
}

/** What a preset derives for a fit: a half-life for a decay, and a doubling time for growth. */
export function derivedFor({ derived = {} }: Preset, valueOf: (name: string) => number): Record<string, string> {
  const other = valueOf('tau') > 0 ? 'doublingTime' : 'halfLife';
  return Object.fromEntries(Object.entries(derived).filter(([name]) => name !== other));
}
