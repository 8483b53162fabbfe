import { isRecovered, simulated, TRUTHS } from '../../test/unit/models/curve/simulated';
import { printTable } from '../print';
import { estimate } from '../stima';

const SETS = 450;

/** How often each preset finds the true parameters of simulated data, with no starting values. */
export async function run(): Promise<void> {
  const rows: string[][] = [];
  for (const [preset, truth] of Object.entries(TRUTHS)) {
    let recovered = 0;
    for (let seed = 1; seed <= SETS; seed++) {
      const data = simulated(truth, seed);
      const options = { preset, likelihood: data.likelihood };
      const { fits } = await estimate({ model: 'curve', data: { arrays: data.columns }, options });
      if (isRecovered(data, fits[0])) recovered++;
    }
    rows.push([preset, String(recovered), `${((100 * recovered) / SETS).toFixed(1)}%`]);
  }
  printTable(`Presets on ${SETS} simulated data sets each, with no start`, ['Preset', 'Recovered', 'Share'], rows);
}
