import { greatest, least } from 'd3-array';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Range } from '../protocol/declaration';
import type { Plot } from '../protocol/plot';
import { listHeightOf, type Placement } from '../chart/draw';
import { paintOn } from './chart/canvas';
import { describe, revealing, targetAt, targetsOf, type Target } from './chart/targets';
import { editorTheme, onThemeChange } from './chart/theme';
import { tell } from './host';
import { useSweep } from './sweep';

const OUT_OF_SIGHT_MS = 150;

/** A plot that follows its frame's size and the theme. Its points and bars lead to their lines, by mouse or by key. */
export function PlotCanvas({ plot, onSweep }: { plot: Plot; onSweep?: (range: Range) => void }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Placement>();
  const targets = useMemo(() => targetsOf(plot), [plot]);
  const [pointed, setPointed] = useState<Target>();
  const active = pointed && targets.includes(pointed) ? pointed : undefined;

  useLayoutEffect(() => {
    if (!frame.current || !canvas.current) return undefined;
    const [element, surface] = [frame.current, canvas.current];
    const draw = (): void => {
      const size = { width: element.clientWidth, height: element.clientHeight };
      if (size.width > 0) chart.current = paintOn(surface, plot, editorTheme(), size, devicePixelRatio);
    };
    // An observer reports the first size too, before the next paint. A plot out of sight waits until things are quiet.
    const resizing = new ResizeObserver(draw);
    const { top, bottom } = element.getBoundingClientRect();
    const later =
      top < innerHeight && bottom > 0
        ? void resizing.observe(element)
        : setTimeout(() => resizing.observe(element), OUT_OF_SIGHT_MS);
    // The keyboard can reach a plot that is still waiting.
    element.addEventListener('focusin', draw);
    const stopFollowingTheme = onThemeChange(draw);
    return () => {
      clearTimeout(later);
      resizing.disconnect();
      element.removeEventListener('focusin', draw);
      stopFollowingTheme();
    };
  }, [plot]);

  const under = ({ offsetX, offsetY }: MouseEvent): Target | undefined =>
    chart.current && targetAt(targets, chart.current, offsetX, offsetY);
  const reveal = (target: Target | undefined): void => target && tell(revealing(target));
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = steppedTo(targets, active, event.key);
    if (event.key === 'Enter') reveal(active);
    else if (next) setPointed(next);
    else return;
    event.preventDefault();
  };

  const { swept, ...pointerHandlers } = useSweep(
    (event) => reveal(under(event)),
    onSweep && ((pixels) => onSweep(pixels.map((left) => chart.current?.x.invert(left) ?? 0) as Range)),
  );

  const keys = targets.length > 0 ? ' Arrow keys move between the data, and Enter goes to its lines.' : '';
  const [left, top] = active && chart.current ? [chart.current.x(active.x), chart.current.y(active.y)] : [0, 0];
  return (
    <div class={active ? 'frame pointing' : 'frame'} ref={frame} style={{ height: listHeightOf(plot) }}>
      <canvas
        ref={canvas}
        role="img"
        aria-label={`${plot.title}: ${plot.y.title} against ${plot.x.title}.${keys}`}
        tabIndex={targets.length > 0 ? 0 : undefined}
        onMouseMove={(event) => setPointed(under(event))}
        onMouseLeave={() => setPointed(undefined)}
        onBlur={() => setPointed(undefined)}
        {...pointerHandlers}
        onKeyDown={onKeyDown}
      />
      {swept && <span class="sweep" style={{ left: swept[0], width: swept[1] - swept[0] }} />}
      {active && <span class="ring" style={{ left, top }} />}
      <span
        role="status"
        class={left > (frame.current?.clientWidth ?? 0) / 2 ? 'readout leftward' : 'readout'}
        style={{ left, top }}
      >
        {active && describe(active)}
      </span>
    </div>
  );
}

/** Left and right go along the axis; up and down jump to the highest and the lowest. */
function steppedTo(targets: Target[], from: Target | undefined, key: string): Target | undefined {
  const index = from ? targets.indexOf(from) : -1;
  if (key === 'ArrowRight') return targets[index + 1];
  if (key === 'ArrowLeft') return from ? targets[index - 1] : targets.at(-1);
  if (key === 'ArrowUp') return greatest(targets, ({ y }) => y);
  return key === 'ArrowDown' ? least(targets, ({ y }) => y) : undefined;
}
