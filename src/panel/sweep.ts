import { useRef, useState } from 'preact/hooks';
import type { Range } from '../protocol/declaration';

/** A shorter drag is a click that slipped. */
const FEWEST_PIXELS = 5;

interface Sweep extends Record<'onPointerDown' | 'onPointerMove' | 'onPointerUp', (event: PointerEvent) => void> {
  /** The pixels that the drag in hand has covered. */
  swept?: Range;
}

/** Tells a click from a drag across an element. */
export function useSweep(onClick: (event: PointerEvent) => void, onSweep?: (pixels: Range) => void): Sweep {
  const start = useRef<number>();
  const [swept, setSwept] = useState<Range>();
  const reach = ({ offsetX }: PointerEvent): Range | undefined => {
    const from = start.current ?? offsetX;
    return onSweep && Math.abs(offsetX - from) >= FEWEST_PIXELS
      ? [Math.min(from, offsetX), Math.max(from, offsetX)]
      : undefined;
  };
  return {
    swept,
    onPointerDown(event) {
      if (event.button !== 0) return;
      start.current = event.offsetX;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    },
    onPointerMove: (event) => setSwept(reach(event)),
    onPointerUp(event) {
      const pixels = reach(event);
      if (pixels) onSweep?.(pixels);
      else if (start.current !== undefined) onClick(event);
      start.current = undefined;
      setSwept(undefined);
    },
  };
}

/** Outwards, to about a hundredth of the range's width on its axis, which is as well as a hand can mean it. */
export function roundedEnds([low, high]: Range, isLog: boolean): Range {
  const rounded = (end: number, round: (steps: number) => number): number => {
    const width = isLog ? end * Math.min(Math.log(high / low), 1) : high - low;
    const step = 10 ** (Math.floor(Math.log10(width)) - 1);
    return Number((round(end / step) * step).toPrecision(15));
  };
  return [rounded(low, Math.floor), rounded(high, Math.ceil)];
}
