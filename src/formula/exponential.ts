/**
 * exp over an array, to two units in the last place and a few times faster than `Math.exp`, which is most of the
 * cost of most curves. With a = k·ln 2/256 + r, exp a is 2^(k/256) from two tables times a short series in r.
 */
export function exponentials(out: Float64Array, count: number, a: Float64Array): void {
  const fractions = FRACTIONS;
  const octaves = OCTAVES;
  for (let i = 0; i < count; i++) {
    const argument = a[i];
    if (argument > -708 && argument < 709) {
      // The offset makes the number positive, so that truncating it rounds to the nearest.
      const index = (argument * (256 / Math.LN2) + (1023 * 256 + 0.5)) | 0;
      const k = index - 1023 * 256;
      const r = argument - k * (LN2_HEAD / 256) - k * (LN2_TAIL / 256);
      const fraction = fractions[index & 255];
      out[i] = (fraction + fraction * (r + r * r * (0.5 + r * (1 / 6 + r * (1 / 24))))) * octaves[index >> 8];
    } else out[i] = argument < -746 ? 0 : Math.exp(argument);
  }
}

const FRACTIONS = Float64Array.from({ length: 256 }, (_, step) => 2 ** (step / 256));
const OCTAVES = new Float64Array(2047);
for (let octave = 0, power = Number.MIN_VALUE * 2 ** 51; octave < OCTAVES.length; octave++, power *= 2)
  OCTAVES[octave] = power;

/** ln 2 in two parts. The head has 32 bits, so that its product with k is exact. */
const LN2_HEAD = 2977044471 / 2 ** 32;
const LN2_TAIL = 1.9082149292705877e-10;
