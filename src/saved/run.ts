import { measurementText, type Request } from '../protocol/request';
import { isRefusal, refuse, type Note, type Refusal, type Result } from '../protocol/result';
import type { Fault } from '../protocol/saved';
import { quotedList } from '../protocol/words';
import { subjectOf } from '../report/labels';
import { declarationOf } from '../protocol/declaration';
import { DECLARATIONS } from '../engine/engine';
import { Correlations, type Estimator } from './correlations';
import { faultIn, type SavedAnalysis, type SavedFile } from './file';
import { originNote, provenanceOf, withNotes, type Input, type Origin } from './inputs';
import { followReference, referencesIn, referredAnalysis } from './references';

/** What came of one saved analysis. */
export type Outcome = { name: string; result: Result } & (
  { origin: Origin; fault?: undefined } | { origin?: undefined; fault: Fault }
);

/** A request with numbers in place of its references, and the notes that say where they came from. */
export interface Resolved {
  request: Request;
  inputs: Map<string, Input>;
  notes: Note[];
}

/** Runs the analyses of one version of a file, each once and after those that it refers to. */
export class Run {
  private readonly outcomes = new Map<string, Promise<Outcome>>();
  private readonly correlations: Correlations;

  /** `estimate` gets requests with their paths as the file has them, and decides where and whether to read them. */
  constructor(
    readonly file: SavedFile,
    private readonly estimate: Estimator,
  ) {
    this.correlations = new Correlations(estimate);
  }

  /** One after another, in the order of the file. */
  async all(): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    for (const analysis of this.file.analyses.values()) outcomes.push(await this.outcomeOf(analysis));
    return outcomes;
  }

  outcomeOf(analysis: SavedAnalysis): Promise<Outcome> {
    const outcome = this.outcomes.get(analysis.name) ?? this.run(analysis);
    this.outcomes.set(analysis.name, outcome);
    return outcome;
  }

  /** `name` is what the request is saved as, or would be. */
  async resolve(request: Request, name: string): Promise<Resolved | Refusal> {
    const inputs = new Map<string, Input>();
    for (const [input, reference] of referencesIn(request)) {
      const found = await this.follow(reference, name);
      if (isRefusal(found)) return { ...found, reason: { ...found.reason, formula: reference } };
      inputs.set(input, found);
    }
    if (inputs.size === 0) return { request, inputs, notes: [] };

    const { correlations, notes } = await this.correlations.among(inputs);
    const { given, correlations: stated } = request.options as Record<string, object | undefined>;
    const options = {
      ...request.options,
      given: { ...given, ...Object.fromEntries([...inputs].map(([key, input]) => [key, measurementText(input)])) },
      correlations: Object.keys(correlations).length > 0 ? { ...correlations, ...stated } : stated,
    };
    const origins = [...inputs].map(([key, input]) => originNote(key, provenanceOf(input)));
    return { request: { ...request, options }, inputs, notes: [...origins, ...notes] };
  }

  /** The analyses that lead from one to another by their references, both included. */
  pathBetween(from: string, to: string, seen: Set<string> = new Set()): string[] | undefined {
    if (from === to) return [to];
    if (seen.has(from)) return undefined;
    seen.add(from);
    for (const [, reference] of referencesIn(this.file.analyses.get(from)?.request ?? {})) {
      const rest = this.pathBetween(referredAnalysis(reference) ?? '', to, seen);
      if (rest) return [from, ...rest];
    }
    return undefined;
  }

  private async run(analysis: SavedAnalysis): Promise<Outcome> {
    const { name, request, fault } = analysis;
    if (fault) return { name, result: refuse(fault.code, fault.message), fault };
    const refused = (result: Refusal): Outcome => ({
      name,
      result,
      fault: faultIn(this.file, analysis, result.reason),
    });
    const resolved = await this.resolve(request, name);
    if (isRefusal(resolved)) return refused(resolved);
    const result = withNotes(await this.estimate(resolved.request), resolved.notes);
    if (isRefusal(result)) return refused(result);
    const subject = subjectOf(declarationOf(DECLARATIONS, result.model), result.data);
    const about = [subject, filesOf(request).join(', ')].filter(Boolean).join(' in ');
    const label = `the saved analysis "${name}"${about && ` (${about})`}`;
    return { name, result, origin: { label, request: resolved.request, result, inputs: resolved.inputs } };
  }

  private async follow(reference: string, from: string): Promise<Input | Refusal> {
    const name = referredAnalysis(reference) ?? '';
    const analysis = this.file.analyses.get(name);
    if (!analysis) {
      const others = [...this.file.analyses.keys()].filter((other) => other !== from);
      const known = others.length > 0 ? ` The others are ${quotedList(others)}.` : '';
      return refuse('unknown-reference', `"${reference}" refers to no analysis of this file.${known}`);
    }
    const circle = this.pathBetween(name, from);
    if (circle) return refuse('circular-reference', `The references form a circle: ${[from, ...circle].join(' → ')}.`);
    const { origin } = await this.outcomeOf(analysis);
    return origin
      ? followReference(reference, name, origin)
      : refuse('failed-reference', `It needs "${reference}", and the analysis "${name}" has no result.`);
  }
}

/** The paths that a request reads. */
export function filesOf({ data }: Pick<Request, 'data'>): string[] {
  return data && 'file' in data ? [data.file] : data && 'files' in data ? data.files : [];
}

/** All faults of a run, from the top of the file. */
export function faultsOf(file: SavedFile, outcomes: Outcome[]): Fault[] {
  return [...file.faults, ...outcomes.flatMap(({ fault }) => fault ?? [])].sort((a, b) => a.line - b.line);
}
