import { call, constant, divide, isConstant, multiply, variable } from '../../formula/algebra';
import { derivative } from '../../formula/derivative';
import { contains, type Expression } from '../../formula/expression';
import { BY, mainRole, ROW_NUMBER, type Declaration, type Role } from '../../protocol/declaration';
import type { ColumnInfo, UsedColumn } from '../../protocol/reading';
import type { Prepare } from '../../protocol/request';
import type { Fix, Note } from '../../protocol/result';
import { listed, withoutUnit } from '../../protocol/words';
import { ratioOf, UNITY } from '../cells/units';
import { ROW, type Plan, type PlannedSeries } from '../plan';
import type { Choice } from './choose';
import { findByName, unitOfColumn, unknownColumn } from './names';
import { orThrow, refused, type Scope } from './scope';

/** Where a column's errors come from. */
interface ErrorSource {
  /** In the plan's names. */
  sigma: Expression;
  /** In the user's words: "1", "2%", "sT" or "±". */
  text: string;
  /** A relative error is zero where its column is, and that is no mistake. */
  isRelative?: boolean;
}

/** A number, and perhaps a unit or a percent sign. */
const AMOUNT = /^\s*(-?[\d.]+(?:e[-+]?\d+)?)\s*(%|[\p{L}°][\p{L}°/²³]*)?\s*$/iu;

/** Turns chosen columns into what a pass reads and works out. It throws `Refused`. */
export class Planner {
  readonly notes: Note[] = [];
  private readonly series: PlannedSeries[] = [];
  private readonly checks: NonNullable<Plan['checks']> = [];
  private readonly taken = new Map<string, string>();

  constructor(
    private readonly model: Declaration,
    private readonly scope: Scope,
    private readonly choice: Choice,
    private readonly prepare: Prepare,
  ) {}

  /** `censors` reads cells such as `32+` even where the first rows show none. */
  plan(censors: boolean): Omit<Plan, 'keep'> {
    const { model, scope, series, checks, prepare } = this;
    const { chosen } = this.choice;
    // Columns that a model's formula names are read like its x.
    const extra = Object.keys(chosen).filter((key) => key !== BY.name && !model.roles.some(({ name }) => name === key));
    const roles: Omit<Role, 'label'>[] = [...model.roles, ...extra.map((name) => ({ name, hasErrors: true }))];
    const parsed = roles
      .filter(({ name, divides }) => name !== 'sigma' && !divides)
      .flatMap((role) =>
        [chosen[role.name] ?? []].flat().map((text) => ({ role, text, formula: this.parse(text, role.name) })),
      );
    for (const { role, text, formula } of parsed) {
      const { holds } = scope.columnOf(formula) ?? {};
      if (holds?.startsWith('date') && !role.isLabel && role.absent !== 'row-number' && !extra.includes(role.name))
        throw refused(
          'dates',
          `"${text}" holds dates, which can be the x of a line or a curve, but not ${role.name} here. For the time between rows, use diff(${text}).`,
        );
      const gap = chosen.upper ? role.gap : undefined;
      series.push({
        ...this.describe(role.name, text, formula),
        value: scope.lower(formula, role.isLabel ? 'label' : 'number'),
        accepts: role.accepts,
        gap,
      });
    }
    const main = parsed.findIndex(({ role }) => role === mainRole(model));
    const explained = scope.columnOf(scope.expand(parsed[main].formula));
    if (explained && mainRole(model).censors && (censors || explained.censored))
      series.push({ role: 'censoring', name: explained.name, value: scope.lower(parsed[main].formula, 'censoring') });

    const stated = this.statedErrors(parsed.map(({ text }) => text));
    for (const index of [main, ...parsed.keys()].filter((each, i) => i === 0 || each !== main))
      if (parsed[index].role.hasErrors)
        this.addErrors(index, parsed[index].text, parsed[index].formula, stated, index === main);
    this.noteErrors(stated.size > 0 || explained?.hasErrors === true, parsed[main].text);

    const keys = [BY, ...model.roles.filter(({ divides }) => divides)].flatMap(({ name }) => {
      const text = chosen[name] as string | null | undefined;
      const formula = text ? this.parse(text, name) : undefined;
      return text && formula ? [{ ...this.describe(name, text, formula), value: scope.lower(formula, 'label') }] : [];
    });
    const text = prepare.where?.trim();
    const where = text ? { text, value: scope.lower(scope.parse(text, 'The filter', true)) } : undefined;
    return { slots: scope.slots, stack: scope.stack, diffs: scope.diffs, where, series, checks, keys };
  }

  private parse(text: string, role: string): Expression {
    // Stacked cells are paired by the row that they came from, even beside a column called "Row".
    if (role === 'pair' && this.scope.stack && text.toLowerCase() === ROW_NUMBER) return variable(ROW);
    return this.scope.parse(text, `The formula for ${role}`);
  }

  private describe(role: string, text: string, formula: Expression): UsedColumn {
    const column = this.scope.columnOf(formula);
    const position = column ? this.scope.original.indexOf(column) + 1 : 0;
    return {
      role,
      name: column?.name ?? (text === ROW_NUMBER ? 'Row' : text),
      ...(position > 0 && { position }),
      unit: column?.unit,
    };
  }

  /** The request's errors, by the exact name of a column or by a role's formula. */
  private statedErrors(formulas: string[]): Map<string, string | null> {
    const { columns } = this.scope;
    const entries = Object.entries(this.prepare.errors ?? {}).map(([key, error]) => {
      const name = formulas.includes(key) ? key : orThrow(findByName(key, columns) ?? unknownColumn(key, columns)).name;
      return [name, error === null ? null : String(error)] as const;
    });
    return new Map(entries);
  }

  /** One series for each independent error that reaches this one: σ times the derivative by that column. */
  private addErrors(
    index: number,
    text: string,
    formula: Expression,
    stated: Map<string, string | null>,
    isMain: boolean,
  ): void {
    const { scope, series } = this;
    const sigma = isMain ? (this.choice.chosen.sigma as string | null | undefined) : undefined;
    const add = (name: string, { sigma: size, text: from, isRelative }: ErrorSource, slope: Expression): void => {
      series.push({ role: 'error', name, from, value: multiply(slope, size), errorOf: index });
      if (!isRelative && !this.checks.some((check) => check.name === name))
        this.checks.push({ role: 'error', name, value: size, accepts: 'positive' });
    };
    const own = sigma ?? (scope.columnOf(formula) ? undefined : stated.get(text));
    if (own) return add(series[index].name, this.sourceOf(own, formula, series[index].name), constant(1));

    // Errors in x are inferred only where y has some, since alone they would treat y as exact.
    const infers = isMain ? sigma !== null : series.some(({ errorOf }) => errorOf !== undefined);
    for (const column of scope.sourcesOf(formula)) {
      const source = this.errorOf(column, stated, infers, isMain);
      if (!source) continue;
      const expanded = scope.expand(formula, column);
      const isDifferenced = contains(
        expanded,
        (node) => node.kind === 'call' && node.name === 'diff' && scope.sourcesOf(node).has(column),
      );
      if (isDifferenced)
        throw refused(
          'bad-error',
          `The errors of "${column.name}" cannot follow diff, since neighbouring differences share them.`,
        );
      const slope = derivative(expanded, scope.reference(column).name);
      if (!isConstant(slope, 0)) add(column.name, source, scope.lower(slope));
    }
  }

  private errorOf(
    column: ColumnInfo,
    stated: Map<string, string | null>,
    infers: boolean,
    isMain: boolean,
  ): ErrorSource | undefined {
    const { scope } = this;
    const { name } = column;
    const reference = scope.reference(column);
    const text = stated.get(name);
    if (text !== undefined) return text === null ? undefined : this.sourceOf(text, reference, name);
    if (column.hasErrors && scope.hasCells(column) && (infers || !isMain))
      return { sigma: scope.lower(reference, 'error'), text: '±' };
    const companion = infers ? this.choice.companions.get(name) : undefined;
    if (companion === undefined) return undefined;
    if (!isMain && withoutUnit(name) === 't' && /^[dΔ∆]/.test(companion)) {
      const errors = { ...this.prepare.errors, [name]: companion };
      const fixes = [{ label: `Use ${companion} as the errors of ${name}`, prepare: { errors } }];
      this.notes.push({
        code: 'companion-offered',
        message: `"${companion}" may be a time step, so it is not taken as the error of "${name}".`,
        fixes,
      });
      return undefined;
    }
    this.taken.set(name, companion);
    return this.sourceOf(companion, reference, name);
  }

  private sourceOf(text: string, of: Expression, name: string): ErrorSource {
    const { scope } = this;
    const isColumn = scope.columns.some((column) => column.name === text);
    const [, number, unit] = (!isColumn && AMOUNT.exec(text)) || [];
    if (number !== undefined && !(Number(number) > 0))
      throw refused('bad-error', `The error of "${name}" is ${text}, but an error must be above zero.`);
    if (unit === '%')
      return { text, isRelative: true, sigma: scope.lower(multiply(constant(Number(number) / 100), call('abs', of))) };
    const size = unit ? constant(Number(number)) : scope.parse(text, `The error of "${name}"`);
    const [from, to] = [size, of]
      .map((node) => scope.columnOf(node))
      .map((column) => (column ? unitOfColumn(column) : ''));
    // A column of errors in percent is relative where the values have another unit.
    if (from === '%' && to && to !== '%')
      return { text, sigma: scope.lower(multiply(divide(size, constant(100)), call('abs', of))) };
    const ratio = ratioOf(unit ?? from, to);
    if (unit && !ratio) {
      const fault = to ? `the values are in ${to}` : 'the values have no unit to convert it to';
      throw refused(
        'bad-error',
        `The error of "${name}" is in ${unit}, but ${fault}. Give it as a bare number, in the unit of the values.`,
      );
    }
    const { times, over } = ratio ?? UNITY;
    return { text, sigma: scope.lower(divide(multiply(size, constant(times)), constant(over))) };
  }

  private noteErrors(isStated: boolean, explained: string): void {
    const { taken, model } = this;
    if (taken.size > 0) {
      const none = Object.fromEntries([...taken.keys()].map((name) => [name, null]));
      const message = `Taken as error bars: ${listed([...taken].map(([name, companion]) => `"${companion}" for "${name}"`))}.`;
      this.notes.push({
        code: 'companions',
        message,
        fixes: [{ label: 'Do not use them', prepare: { errors: { ...this.prepare.errors, ...none } } }],
      });
    }
    if (!isStated || model.roles.some(({ hasErrors }) => hasErrors)) return;
    const fixes: Fix[] =
      mainRole(model).name === 'x'
        ? [{ label: 'Weighted mean', model: 'weighted-mean', columns: { x: explained } }]
        : [];
    this.notes.push({
      code: 'errors-unused',
      message: 'This model does not use the errors of single values: every value weighs the same.',
      fixes,
    });
  }
}
