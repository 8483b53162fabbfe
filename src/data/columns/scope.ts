import { constant, variable } from '../../formula/algebra';
import { childrenOf, rewrite, type Expression } from '../../formula/expression';
import { COMPARISONS } from '../../formula/functions';
import { parseFormula, refuseFormula } from '../../formula/parse';
import { ROW_NUMBER } from '../../protocol/declaration';
import type { ColumnInfo } from '../../protocol/reading';
import type { Prepare } from '../../protocol/request';
import { isRefusal, refuse, type Refusal } from '../../protocol/result';
import { quotedList } from '../../protocol/words';
import { convertTime, readTime, timeKindOf } from '../cells/time';
import { isKnownUnit, ratioOf, UNITY } from '../cells/units';
import { isMeasured, ROW, slotName, STACK_LABEL, type Plan, type Slot } from '../plan';
import { findByName, unitOfColumn, unknownColumn } from './names';

/** Ends the building of a plan. */
export class Refused extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.reason.message);
  }
}

export function refused(code: string, message: string): Refused {
  return new Refused(refuse(code, message));
}

export function orThrow<T>(outcome: T | Refusal): T {
  if (isRefusal(outcome)) throw new Refused(outcome);
  return outcome;
}

const STACKED = { label: 'name', value: 'value' };
/** Definitions that use one another twice over can double a formula at each step. */
const MOST_NODES = 20_000;

/** The columns that formulas can name: the table's, then what stacking and definitions make of them. */
export class Scope {
  readonly columns: ColumnInfo[];
  readonly slots: Slot[] = [];
  readonly diffs: NonNullable<Plan['diffs']> = [];
  /** The measured inputs that formulas have used. */
  readonly inputsUsed = new Set<string>();
  stack?: Plan['stack'];
  private stacked: number[] = [];
  /** The formula of each defined column. In it, as in all that `parse` gives, a name is a key of `byId`. */
  private readonly definitions = new Map<ColumnInfo, Expression>();
  private readonly byId = new Map<string, ColumnInfo>();

  constructor(
    readonly original: ColumnInfo[],
    { stack = [], define = {} }: Prepare,
    private readonly inputs: Map<string, number>,
  ) {
    this.columns = [...original];
    if (stack.length > 0) this.stackColumns(stack);
    const names = Object.keys(define);
    names.forEach((name, i) => {
      const formula = this.parse(define[name], `The formula for "${name}"`, false, names.slice(i));
      const column = { name, numeric: true, counts: false, distinct: 0, seen: 0 };
      const replaced = this.columns.findIndex((other) => other.name === name);
      this.columns[replaced < 0 ? this.columns.length : replaced] = column;
      this.definitions.set(column, formula);
    });
  }

  /** A column's exact name, or else a formula of columns. `later` are the definitions that it must not use. */
  parse(text: string, subject: string, isCondition: boolean = false, later: string[] = []): Expression {
    const exact = this.columns.find(({ name }) => name === text);
    if (exact) return this.reference(exact);
    const formula = orThrow(parseFormula(text, subject, isCondition));
    const expression = rewrite(formula.expression, (node) => {
      if (node.kind !== 'name') return undefined;
      const { name } = node;
      const column = this.inputs.has(name) ? undefined : orThrow(findByName(name, this.columns));
      if (column && (column.name === name || !later.includes(name))) return this.reference(column);
      if (this.inputs.has(name)) this.inputsUsed.add(name);
      const known = name === 'pi' ? Math.PI : this.inputs.get(name);
      if (known !== undefined) return constant(known);
      if (name === ROW_NUMBER) return variable(ROW);
      const position = formula.names.find((token) => token.text === name)?.position ?? 1;
      const fault = later.includes(name)
        ? `"${name}" is not defined yet. A column can use only those before it, so definitions cannot be circular.`
        : `there is no column "${name}". The columns are ${quotedList(this.columns.map((each) => each.name))}.${isCondition ? ' Text needs quotes.' : ''}`;
      const { reason } = refuseFormula(text, position, fault, subject);
      throw new Refused({ status: 'refused', reason: { ...reason, code: 'unknown-column' } });
    });
    if (sizeOf(this.expand(expression), new Map()) > MOST_NODES)
      throw refused('formula', `${subject} is too long once its definitions are written out.`);
    return expression;
  }

  /** The column that an expression is, if it is no more than that. */
  columnOf(node: Expression): ColumnInfo | undefined {
    return node.kind === 'name' ? this.byId.get(node.name) : undefined;
  }

  reference(column: ColumnInfo): Expression & { kind: 'name' } {
    const name = [...this.byId].find(([, known]) => known === column)?.[0] ?? `@${this.byId.size}`;
    this.byId.set(name, column);
    return { kind: 'name', name };
  }

  /** Every column that an expression rests on, defined ones included. */
  sourcesOf(node: Expression, found: Set<ColumnInfo> = new Set()): Set<ColumnInfo> {
    const column = this.columnOf(node);
    const definition = column && !found.has(column) ? this.definitions.get(column) : undefined;
    if (column) found.add(column);
    for (const inner of definition ? [definition] : childrenOf(node)) this.sourcesOf(inner, found);
    return found;
  }

  /** With every definition written out, except that of `kept`. */
  expand(expression: Expression, kept?: ColumnInfo, done: Map<ColumnInfo, Expression> = new Map()): Expression {
    return rewrite(expression, (node) => {
      const column = this.columnOf(node);
      const definition = column && column !== kept ? this.definitions.get(column) : undefined;
      if (column && definition && !done.has(column)) done.set(column, this.expand(definition, kept, done));
      return column && done.get(column);
    });
  }

  /** An expression in the names of a plan. A column is read as `part`, or as labels where it is compared with text. */
  lower(expression: Expression, part: Slot['part'] = 'number'): Expression {
    const expanded = this.expand(expression);
    const whole = this.columnOf(expanded);
    if (whole) return this.read(whole, part);
    return rewrite(expanded, (node) => {
      const column = this.columnOf(node);
      if (column) return this.read(column, 'number');
      if (node.kind === 'call' && node.name === 'diff') {
        const of = this.lower(node.argument);
        const known = this.diffs.find((diff) => JSON.stringify(diff.of) === JSON.stringify(of));
        return variable((known ?? this.diffs[this.diffs.push({ name: `#diff ${this.diffs.length}`, of }) - 1]).name);
      }
      return 'left' in node && COMPARISONS.includes(node.kind) ? this.lowerComparison(node) : undefined;
    });
  }

  /** Whether the cells of a column can hold errors or limits of their own. */
  hasCells(column: ColumnInfo): boolean {
    return !this.definitions.has(column);
  }

  private lowerComparison(node: Extract<Expression, { left: Expression }>): Expression | undefined {
    const sides = [node.left, node.right];
    const columns = sides.map((side) => this.columnOf(side));
    const holds = columns.map(timeKindOf).find(Boolean);
    const isText =
      sides.some(({ kind }) => kind === 'text') ||
      columns.every((column) => column && !column.numeric && !column.holds);
    if (!isText) return undefined;
    if (!holds && node.kind !== '==' && node.kind !== '!=')
      throw refused('formula', 'In a formula, text can be compared only with == and !=.');
    const [left, right] = sides.map((side) => {
      if (!holds || side.kind !== 'text') return this.lower(side, holds ? 'number' : 'label');
      const stamp = readTime(side.text);
      if (!stamp || stamp['.'] !== stamp[','])
        throw refused('formula', `In a formula, write the date "${side.text}" as 2024-03-01.`);
      return constant(convertTime(stamp['.'], stamp.unit, holds));
    });
    return { ...node, left, right };
  }

  private read(column: ColumnInfo, part: Slot['part']): Expression {
    const index = this.original.indexOf(column);
    if (index >= 0) return variable(slotName(this.slotOf(index, part)));
    if (!column.numeric) return variable(STACK_LABEL);
    const name = `#stacked ${part}`;
    const ratios = this.stacked.map(
      (each) => (isMeasured(part) && column.unit && ratioOf(unitOfColumn(this.original[each]), column.unit)) || UNITY,
    );
    if (!this.stack?.columns.some((each) => each.name === name))
      this.stack?.columns.push({ name, slots: this.stacked.map((each) => this.slotOf(each, part)), ratios });
    return variable(name);
  }

  private slotOf(column: number, part: Slot['part']): number {
    const slot = this.slots.findIndex((each) => each.column === column && each.part === part);
    return slot >= 0 ? slot : this.slots.push({ column, part }) - 1;
  }

  private stackColumns(wanted: NonNullable<Prepare['stack']>): void {
    const { original } = this;
    const found = wanted.map((each) =>
      orThrow(
        (typeof each === 'string' ? findByName(each, original) : undefined) ??
          original[Number(each) - 1] ??
          unknownColumn(each, original),
      ),
    );
    const columns = [...new Set(found)];
    this.stacked = columns.map((column) => original.indexOf(column));
    this.stack = { labels: columns.map(({ name }) => name), columns: [] };
    const kept = original.filter(
      (column) => !columns.includes(column) && !Object.values(STACKED).includes(column.name),
    );
    const [{ seen }] = columns;
    const unit = columns[0].unit ?? [unitOfColumn(columns[0])].find(isKnownUnit);
    const label = { name: STACKED.label, numeric: false, counts: false, distinct: columns.length, seen };
    const value = {
      name: STACKED.value,
      numeric: true,
      counts: columns.every(({ counts }) => counts),
      distinct: seen,
      seen,
      unit: columns.every((column) => ratioOf(unitOfColumn(column), unit ?? '')) ? unit : undefined,
      hasErrors: columns.find((column) => column.hasErrors)?.hasErrors,
      censored: columns.find((column) => column.censored)?.censored,
    };
    this.columns.splice(0, Infinity, ...kept, label, value);
  }
}

function sizeOf(node: Expression, known: Map<Expression, number>): number {
  const size = known.get(node) ?? childrenOf(node).reduce((sum, child) => sum + sizeOf(child, known), 1);
  known.set(node, size);
  return size;
}
