import type { JSX } from 'preact';
import type { NetworkNode } from '../../protocol/plot';

const [WIDTH, TOP, BOTTOM, RADIUS] = [300, 22, 98, 18];
const MOST_DRAWN = 4;

/** The parameters above, with an arrow to each observation. What is known is shaded. */
export function Network({ parameters, n }: { parameters: NetworkNode[]; n: number }): JSX.Element {
  const indices = n <= MOST_DRAWN ? Array.from({ length: n }, (_, i) => String(i + 1)) : ['1', '2', '', 'n'];
  const place = (index: number, count: number, gap: number): number => WIDTH / 2 + gap * (index - (count - 1) / 2);
  const causes = parameters.map((parameter, i) => ({
    ...parameter,
    x: place(i, parameters.length, Math.min(90, WIDTH / parameters.length)),
  }));
  const observations = indices.map((index, i) => ({ index, x: place(i, indices.length, 72) }));
  const symbols = parameters
    .map(({ symbol }) => symbol)
    .join(', ')
    .replace(/, (?!.*, )/, ' and ');
  return (
    <figure class="network">
      <svg
        viewBox={`0 0 ${WIDTH} 120`}
        role="img"
        aria-label={`Network: each of the ${n} observations depends on ${symbols}`}
      >
        <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" orient="auto">
          <path d="M0 1 8 4 0 7z" />
        </marker>
        {causes.flatMap((from) => observations.map((to) => to.index && <Arrow from={from.x} to={to.x} />))}
        {causes.map(({ symbol, known, x }) => (
          <Node x={x} y={TOP} known={known} symbol={symbol} />
        ))}
        {observations.map(({ index, x }) =>
          index ? (
            <Node x={x} y={BOTTOM} known symbol="X" index={index} />
          ) : (
            <text x={x} y={BOTTOM}>
              …
            </text>
          ),
        )}
      </svg>
      <figcaption class="remark">Shaded nodes are known or observed.</figcaption>
    </figure>
  );
}

function Node({ x, y, known, symbol, index }: NetworkNode & { x: number; y: number; index?: string }): JSX.Element {
  return (
    <>
      <ellipse
        cx={x}
        cy={y}
        rx={Math.min(Math.max(RADIUS, 4 * symbol.length + 6), 27)}
        ry={RADIUS}
        class={known ? 'known' : undefined}
      />
      <text x={x} y={y + 5} font-size={Math.min(16, 90 / symbol.length)}>
        {symbol}
        <tspan dy="4">{index}</tspan>
      </text>
    </>
  );
}

function Arrow({ from, to }: { from: number; to: number }): JSX.Element {
  const share = (RADIUS + 1) / Math.hypot(to - from, BOTTOM - TOP);
  const [dx, dy] = [share * (to - from), share * (BOTTOM - TOP)];
  return <line x1={from + dx} y1={TOP + dy} x2={to - dx} y2={BOTTOM - dy} marker-end="url(#arrow)" />;
}
