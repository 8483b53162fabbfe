import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Hint, PriorForm } from '../../protocol/declaration';
import type { Estimate } from '../../protocol/result';
import { parseNumber } from '../../report/option-text';
import { Select, Slider, TextBox } from './controls';

interface PriorEditorProps {
  name: string;
  forms: PriorForm[];
  /** As in `normal(40, 5)`. */
  text?: string;
  isBayesian: boolean;
  estimate?: Estimate;
  onChange: (text: string | undefined) => void;
}

/** A parameter's prior: a family, with a slider for each of its numbers. */
export function PriorEditor({ name, forms, text = '', isBayesian, estimate, onChange }: PriorEditorProps): JSX.Element {
  const [, id = text.trim(), inner = ''] = /^\s*([\w-]+)\s*\((.*)\)\s*$/.exec(text) ?? [];
  const form = forms.find((each) => each.id === id);
  const texts = inner.split(',').map((part) => part.trim());
  const write = (family: string, values: (string | number)[]): void => onChange(`${family}(${values.join(', ')})`);
  // The sliders keep their spans while they move.
  const [centre, width] = useMemo(() => placeOf(estimate), [id]);
  const spans = useMemo(
    () => form?.parameters.map((parameter, j) => spanOf(parameter, parseNumber(texts[j] ?? '') ?? 1, width)),
    [id],
  );
  const choose = (family: string): void => {
    const chosen = forms.find((each) => each.id === family);
    if (chosen)
      write(
        family,
        chosen.parameters.map((parameter) =>
          Number(firstValueOf(parameter.name, chosen, centre, width).toPrecision(digitsFor(centre, width))),
        ),
      );
    else onChange(family || undefined);
  };
  const unset = name === 'scatter' ? '∝ 1/scatter' : isBayesian ? 'flat' : 'none';
  const choices = [
    ['', unset],
    ...(unset !== 'flat' || id === 'flat' ? [['flat', 'flat']] : []),
    ...forms.map((each) => [each.id, each.id]),
  ];
  return (
    <>
      <Select
        label="Prior"
        help="Gives the posterior in place of the maximum of the likelihood."
        value={id}
        choices={choices.some(([value]) => value === id) ? choices : [[id, id], ...choices]}
        onChange={choose}
      />
      {form?.parameters.map((parameter, j) => (
        <div class="slider" key={`${id} ${parameter.name}`}>
          <span>{parameter.name}</span>
          <Slider
            {...(spans?.[j] ?? { min: 0, max: 1 })}
            label={`Prior ${parameter.name} of ${name}`}
            value={parseNumber(texts[j] ?? '')}
            onInput={(value) => write(id, texts.with(j, String(value)))}
          />
          <TextBox
            label={`Prior ${parameter.name} of ${name}`}
            value={texts[j] ?? ''}
            isComplete={() => false}
            onCommit={(typed) =>
              write(
                id,
                form.parameters.map((_, k) => (k === j ? (parseNumber(typed) ?? typed) : (texts[k] ?? ''))),
              )
            }
          />
        </div>
      ))}
    </>
  );
}

/** Where a new prior starts: about the estimate, and wide enough to say little until it is changed. */
function placeOf({ value, se = 0 }: Estimate = { value: 1 }): [centre: number, width: number] {
  return [value, 10 * se || Math.abs(value) || 1];
}

function digitsFor(centre: number, width: number): number {
  return Math.min(Math.max(Math.ceil(Math.log10(Math.abs(centre) / width)) + 1, 2), 15);
}

function firstValueOf(parameter: string, { parameters: [first] }: PriorForm, centre: number, width: number): number {
  const size = Math.abs(centre) || width;
  const values: Record<string, number> = {
    ...{
      mean: centre,
      location: centre,
      low: centre - 2 * width,
      high: centre + 2 * width,
      sd: Number(width.toPrecision(1)),
    },
    ...{
      scale: first.name === 'shape' ? size / 2 : Number(width.toPrecision(1)),
      meanLog: Math.log(size),
      sdLog: 0.5,
      rate: 1 / size,
      degreesOfFreedom: 4,
    },
  };
  return values[parameter] ?? 2;
}

function spanOf(
  { name, isPositive }: PriorForm['parameters'][number],
  value: number,
  width: number,
): NonNullable<Hint['slider']> {
  const reach = name === 'meanLog' ? 2 : Number((2 * width).toPrecision(1));
  return isPositive && value > 0
    ? { min: value / 30, max: value * 30, log: true }
    : { min: value - reach, max: value + reach };
}
