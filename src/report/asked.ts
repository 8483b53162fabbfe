import { LEVEL, type Declaration, type Option } from '../protocol/declaration';
import type { Fitted } from '../protocol/result';
import { printOption } from './option-text';
import { rounded } from './round';

/** What a result was asked and what it assumed, as labels with their values, so that an export stands on its own. */
export function askedOf(model: Declaration, { options = {}, prepare = {} }: Fitted): [label: string, text: string][] {
  const { stack, define, errors, where } = prepare;
  const steps: [string, string][] = [
    ['Stacked', stack?.join(', ') ?? ''],
    ['Defined', printOption(define)],
    ['Errors', printOption(errors)],
    ['Filter', where?.trim() ?? ''],
  ];
  const settings = model.options.map((option): [string, string] => {
    const usual = option.kind === 'number' && !option.advanced ? option.default : undefined;
    return [option.label, described(option, options[option.name] ?? usual)];
  });
  return [...steps, ...settings].filter(([label, text]) => text !== '' && label !== LEVEL.label);
}

function described(option: Option, value: unknown): string {
  if (value === undefined) return '';
  if (option.kind === 'choice') return option.choices.find((choice) => choice.value === value)?.label ?? '';
  // An input that another analysis gave has all the digits of a double.
  if (option.kind === 'measurements')
    return printOption(value).replace(
      /(?<== )(-?[\d.]+(?:e[-+]\d+)?) ± ([\d.]{15,}(?:e[-+]\d+)?)(?=;|$)/g,
      (_, mean: string, error: string) => rounded({ value: Number(mean), se: Number(error) }).estimate,
    );
  return option.kind === 'flag' ? (value ? 'yes' : 'no') : printOption(value, option);
}
