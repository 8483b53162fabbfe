import type { Request } from '../../src/protocol/request';
import { touched } from '../data';
import { answerOf } from '../gaussian';
import { Peers } from '../peers';
import { megabytes, milliseconds, printTable, ratio, versus } from '../print';
import { probe } from '../probe';
import { race, timed, type Lap } from '../race';
import { estimate } from '../stima';
import { SHORT, tableFile } from '../tables';

/** The first only reads the columns that the others use. `peer` is the function of prepare.py. */
const WORK: { title: string; peer: string; request: Omit<Request, 'data'> }[] = [
  { title: 'A read of x and y', peer: 'read', request: { model: 'multivariate', columns: { x: ['x', 'y'] } } },
  {
    title: 'x*y where y > 0',
    peer: 'product',
    request: { model: 'gaussian', columns: { x: 'x*y' }, prepare: { where: 'y > 0' } },
  },
  {
    title: 'log(x + 100) + y^2 where x > 40 and y < 1',
    peer: 'logarithm',
    request: {
      model: 'gaussian',
      columns: { x: 'z' },
      prepare: { define: { z: 'log(x + 100) + y^2' }, where: 'x > 40 and y < 1' },
    },
  },
];

/** What a filter and a computed column add to a read, in time and in memory. */
export async function run(): Promise<void> {
  const file = tableFile(SHORT);
  const peers = new Peers('prepare');
  const own = (request: Omit<Request, 'data'>): Promise<Lap> =>
    timed(async () => {
      const result = await estimate({ ...request, data: { file: touched(file) } });
      return request.prepare ? answerOf(result) : [result.fits[0].n];
    });
  const [read] = WORK;
  const rows: string[][] = [];
  for (const { title, peer, request } of WORK) {
    const times = await race({
      Stima: () => own(request),
      polars: () => peers.call(peer, file),
      read: async () => ({ ms: (await own(read.request)).ms }),
    });
    const share = request === read.request ? '' : ratio(times.Stima / times.read);
    const { bytes } = probe({ ...request, data: { file } });
    rows.push([title, milliseconds(times.Stima), share, megabytes(bytes), versus(times.polars, times.Stima)]);
  }
  peers.close();
  printTable('A filter and a computed column, 131 MB', ['', 'Stima', 'Of the read', 'Peak memory', 'polars'], rows);
}
