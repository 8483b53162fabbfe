import { gaussianLap } from '../gaussian';
import { Peers } from '../peers';
import { raceShapes } from '../shapes';

/** A CSV file to the mean and variance of one column, in processes that have done it before. */
export async function run(): Promise<void> {
  const peers = new Peers('csv');
  await raceShapes('CSV file to gaussian, warm', gaussianLap, (...call) => peers.call(...call), { rounds: 12 });
  peers.close();
}
