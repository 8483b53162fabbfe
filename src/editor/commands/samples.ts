import * as vscode from 'vscode';
import type { Session } from '../../protocol/session';
import { ask } from '../ask';
import type { CommandContext } from './context';

interface Example extends vscode.QuickPickItem, Pick<Session, 'model' | 'columns' | 'options'> {
  file: string;
}

const SAMPLES: Example[] = [
  {
    label: 'Iris flowers',
    description: 'Gaussian estimates',
    detail: 'Measured by Edgar Anderson (1935), published by R. A. Fisher (1936)',
    file: 'iris.csv',
    model: 'gaussian',
    columns: { x: 'Sepal.Length' },
    options: {},
  },
  {
    label: 'Four observations',
    description: 'Update a prior',
    detail: '1, 2, 1.5 and 0.5: few enough to check by hand',
    file: 'four-observations.txt',
    model: 'bayes-mean',
    columns: {},
    options: { priorMean: 0, priorSd: 1, knownVariance: 1 },
  },
  {
    label: 'Counts',
    description: 'Poisson line',
    detail: 'Simulated: counts that rise with dose',
    file: 'simulated-counts.csv',
    model: 'poisson-line',
    columns: { x: 'dose', y: 'counts' },
    options: {},
  },
  {
    label: 'Decay',
    description: 'Curve fit',
    detail: 'Simulated: a radioactive decay over background',
    file: 'simulated-decay.csv',
    model: 'curve',
    columns: { x: 'time', y: 'counts' },
    options: { preset: 'exponential-background', likelihood: 'poisson' },
  },
  {
    label: 'Request timings',
    description: 'Median and percentiles',
    detail: 'Simulated: a server log with one slow request',
    file: 'simulated-timings.log',
    model: 'robust',
    columns: { x: 'latency' },
    options: {},
  },
];

/** Opens a copy of a sample, which the user is free to edit, with its analysis. */
export async function openSample({ context, panels }: CommandContext, file?: unknown): Promise<void> {
  const sample =
    SAMPLES.find((candidate) => candidate.file === file) ??
    (await ask(SAMPLES, 'Choose a sample', { matchOnDescription: true }));
  if (!sample) return;
  const { fs } = vscode.workspace;
  const copy = vscode.Uri.joinPath(context.globalStorageUri, 'samples', sample.file);
  const exists = await fs.stat(copy).then(Boolean, () => false);
  if (!exists)
    await fs.writeFile(
      copy,
      await fs.readFile(vscode.Uri.joinPath(context.extensionUri, 'media', 'samples', sample.file)),
    );

  const { document } = await vscode.window.showTextDocument(copy, { viewColumn: vscode.ViewColumn.One });
  const { model, columns, options } = sample;
  await panels.open({ source: { kind: 'resource', uri: document.uri.toString() }, model, columns, options });
}
