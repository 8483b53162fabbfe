import { isRefusal } from '../../protocol/result';
import type { Model } from '../model';
import { posteriorNetwork } from '../plots/posterior';
import { fitCurves, type CurveFit } from './fit';
import { CURVE_QUANTITIES } from './goodness';
import { curveColumns } from './names';
import { CURVE_OPTIONS, type CurveOptions } from './options';
import { curveGroupPlots, curvePlots } from './plots';
import { presetOf } from './presets';
import { curveWorking } from './working';

export const curve: Model<CurveOptions, CurveFit> = {
  id: 'curve',
  title: 'Curve',
  description: 'Any formula, with error bars or without; needs no starting values',
  intervals: 'confidence',
  roles: [
    { name: 'x', label: 'x', absent: 'row-number', hasErrors: true },
    { name: 'y', label: 'y', hasErrors: true },
    { name: 'sigma', label: 'Error bars', absent: 'allowed', accepts: 'positive' },
    {
      name: 'exposure',
      label: 'Exposure',
      holds: 'The time or size that multiplies the curve on each row',
      absent: 'allowed',
      accepts: 'positive',
      advanced: true,
    },
    {
      name: 'trials',
      label: 'Trials',
      holds: 'The trials of which y counts the successes',
      absent: 'allowed',
      accepts: 'positive',
      advanced: true,
    },
  ],
  options: CURVE_OPTIONS,
  quantities: CURVE_QUANTITIES,
  ownNames: true,
  needs: 'rows',
  suits: (columns) => columns.filter(({ numeric }) => numeric).length >= 2,
  choose: curveColumns,
  fit(summary, options, onProgress) {
    const joint = fitCurves([summary], options, onProgress);
    return isRefusal(joint) ? joint : joint.fits[0];
  },
  fitTogether: fitCurves,
  tiesGroups: ({ shared = [] }) => shared.length > 0,
  plots: curvePlots,
  groupPlots: curveGroupPlots,
  working: curveWorking,
  network: ({ state }) => posteriorNetwork(state.inference),
  hints: (_, { formula, preset, degree }) => ({
    formula: { offer: formula?.trim() || presetOf(preset, degree).formula },
  }),
};
