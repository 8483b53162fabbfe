import type { Session } from '../protocol/session';

export interface Sample extends Pick<Session, 'model' | 'columns' | 'options'> {
  format?: Session['format'];
  label: string;
  description: string;
  detail: string;
  file: string;
  /** A second run, to compare with the first. */
  otherFile?: string;
}

/** A file of saved analyses, the data that it reads, and the analysis to show. */
interface SavedSample extends Pick<Sample, 'label' | 'description' | 'detail' | 'file'> {
  dataFile: string;
  analysis: string;
}

export const SAMPLES: (Sample | SavedSample)[] = [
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
    // The log's second run is faster, and the step would count as drift.
    format: { lines: [3, 82] },
    model: 'robust',
    columns: { x: 'latency' },
    options: {},
  },
  {
    label: 'Spring',
    description: 'g from two fits, as saved analyses',
    detail: 'Simulated: the stretch and the period of a loaded spring',
    file: 'simulated-spring.stima.json',
    dataFile: 'simulated-spring.csv',
    analysis: 'g',
  },
  {
    label: 'Assay',
    description: 'Unknowns from a standard curve',
    detail: 'Simulated: dose-response standards, and the readings of three unknowns',
    file: 'simulated-assay.csv',
    model: 'curve',
    columns: { x: 'dose', y: 'absorbance' },
    options: { preset: 'dose-response', invert: [0.464, 1.068, 1.921] },
  },
  {
    label: 'Enzyme',
    description: 'Does a treatment change Km?',
    detail: 'Simulated: rates with and without a treatment, fitted with one Vmax',
    file: 'simulated-enzyme.csv',
    model: 'curve',
    columns: { x: 'substrate', y: 'rate', by: 'condition' },
    options: { preset: 'michaelis-menten', shared: ['Vmax'] },
  },
  {
    label: 'Lifetimes',
    description: 'With survivors',
    detail: 'Simulated: a test that ended while many items were still running',
    file: 'simulated-lifetimes.csv',
    model: 'distribution',
    columns: { x: 'hours', event: 'failed' },
    options: { family: 'weibull' },
  },
  {
    label: 'Decays in a window',
    description: 'Truncated distribution',
    detail: 'Simulated: decay times that could be seen only from 0.5 to 6',
    file: 'simulated-window.csv',
    model: 'distribution',
    columns: { x: 'time' },
    options: { family: 'exponential', range: [0.5, 6] },
  },
  {
    label: 'Angles',
    description: 'Typed density',
    detail: 'Simulated: events with the density 1 + a*x^2, fitted without bins',
    file: 'simulated-angles.csv',
    model: 'distribution',
    columns: { x: 'cosine' },
    options: { density: '1 + a*x^2', range: [-1, 1] },
  },
  {
    label: 'Two populations',
    description: 'Mixture',
    detail: 'Simulated: waiting times with two peaks',
    file: 'simulated-mixture.csv',
    model: 'distribution',
    columns: { x: 'waiting' },
    options: { family: 'normal', components: 2 },
  },
  {
    label: 'Decay with a prior',
    description: 'Posterior of a curve',
    detail: 'Simulated: a short run, and what was known of tau before it',
    file: 'simulated-short-decay.csv',
    model: 'curve',
    columns: { x: 'time', y: 'counts' },
    options: { preset: 'exponential-background', likelihood: 'poisson', priors: { tau: 'normal(40, 5)' } },
  },
  {
    label: 'Two benchmark runs',
    description: 'Compare runs',
    detail: 'Simulated: one benchmark got faster, one slower, and one stayed',
    file: 'simulated-run-old.csv',
    otherFile: 'simulated-run-new.csv',
    model: 'compare',
    columns: {},
    options: {},
  },
];
