import type { Model } from '../model';
import { fitCurve, type CurveFit } from './fit';
import { CURVE_QUANTITIES } from './goodness';
import { curveColumns } from './names';
import { CURVE_OPTIONS, type CurveOptions } from './options';
import { curvePlots } from './plots';
import { presetOf } from './presets';
import { curveWorking } from './working';

export const curve: Model<CurveOptions, CurveFit> = {
  id: 'curve',
  title: 'Curve',
  description: 'Any formula, by Gaussian or Poisson likelihood; needs no starting values',
  intervals: 'confidence',
  roles: [
    { name: 'x', label: 'x', absent: 'row-number' },
    { name: 'y', label: 'y', hasErrors: true },
    { name: 'sigma', label: 'Error bars', absent: 'allowed', accepts: 'positive' },
    { name: 'exposure', label: 'Exposure', absent: 'allowed', accepts: 'positive' },
  ],
  options: CURVE_OPTIONS,
  quantities: CURVE_QUANTITIES,
  ownNames: true,
  needs: 'rows',
  suits: (columns) => columns.filter(({ numeric }) => numeric).length >= 2,
  choose: curveColumns,
  fit: fitCurve,
  plots: curvePlots,
  working: curveWorking,
  hints: (_, { formula, preset, degree }) => ({
    formula: { offer: formula?.trim() || presetOf(preset, degree).formula },
  }),
};
