import {
  BasicPlatform,
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  type ChartDataset,
  type ChartOptions,
  type LegendItem,
} from 'chart.js';
import type { Plot, Points } from '../../protocol/plot';
import { scaleOf } from './axes';
import { painter, type Painting } from './painter';
import { COLOUR_SCALE_WIDTH } from './region';
import { colourOf, dashOf, type Theme } from './theme';

Chart.register(LineController, LineElement, PointElement, LinearScale, LogarithmicScale, Legend);

export interface Size {
  width: number;
  height: number;
  pixelRatio: number;
}

/** Draws plots with chart.js. The panel, the PNG and the SVG all come through here, so they match. */
export class PlotChart {
  private chart?: Chart<'line'>;
  private painting?: Painting;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  draw(plot: Plot, theme: Theme, { width, height, pixelRatio }: Size): void {
    const datasets = plot.marks.flatMap((mark) => (mark.type === 'points' ? [datasetOf(mark, plot, theme)] : []));
    // chart.js draws its first dataset on top.
    const data = { datasets: datasets.reverse() };
    const options = optionsOf(plot, theme, pixelRatio);
    const painting = (this.painting = { marks: plot.marks, theme });
    if (
      this.chart?.width === width &&
      this.chart.height === height &&
      this.chart.currentDevicePixelRatio === pixelRatio
    ) {
      Object.assign(this.chart, { data, options }).update();
      return;
    }
    this.dispose();
    Object.assign(this.canvas, { width, height });
    const plugins = [painter(() => this.painting ?? painting)];
    this.chart = new Chart(this.canvas, { type: 'line', data, options, plugins, platform: BasicPlatform });
  }

  /** Where a point of the data lies on the canvas, in CSS pixels. */
  pixelOf(x: number, y: number): [left: number, top: number] {
    const scales = this.chart?.scales;
    return scales ? [scales.x.getPixelForValue(x), scales.y.getPixelForValue(y)] : [0, 0];
  }

  /** The inverse, along the x axis. */
  valueAt(left: number): number {
    return this.chart?.scales.x.getValueForPixel(left) ?? 0;
  }

  dispose(): void {
    this.chart?.destroy();
  }
}

function optionsOf(plot: Plot, theme: Theme, devicePixelRatio: number): ChartOptions<'line'> {
  const legend = legendOf(plot, theme);
  const hasRegion = plot.marks.some(({ type }) => type === 'region');
  return {
    responsive: false,
    devicePixelRatio,
    animation: false,
    parsing: false,
    events: [],
    layout: {
      autoPadding: false,
      padding: { top: legend.length > 0 ? 0 : 8, right: hasRegion ? COLOUR_SCALE_WIDTH : 10 },
    },
    scales: { x: scaleOf(plot, 'x', theme), y: scaleOf(plot, 'y', theme) },
    plugins: {
      legend: {
        display: legend.length > 0,
        align: 'end',
        labels: {
          generateLabels: () => legend,
          usePointStyle: true,
          pointStyleWidth: 22,
          boxHeight: 6,
          padding: 8,
          font: { family: theme.font, size: 11 },
        },
      },
    },
  };
}

function datasetOf(mark: Points, { marks, y: { log } }: Plot, theme: Theme): ChartDataset<'line'> {
  // NaN leaves a gap.
  const data = mark.x.map((x, i) => ({ x, y: log && mark.y[i] <= 0 ? NaN : mark.y[i] }));
  if (mark.shape === 'cross') {
    const pointBorderColor = marks.some(({ type }) => type === 'region') ? '#000' : colourOf(mark, theme);
    return { data, showLine: false, pointStyle: 'cross', pointRadius: 6, pointBorderWidth: 2, pointBorderColor };
  }
  const crowding = Math.min(Math.log10(data.length + 1) / 3.3, 1);
  const pointBackgroundColor = colourOf(mark, theme, mark.tone === 'data' ? 1 - 0.5 * crowding : 1);
  return { data, showLine: false, pointRadius: 4 - 2.6 * crowding, pointBorderWidth: 0, pointBackgroundColor };
}

function legendOf({ marks }: Plot, theme: Theme): LegendItem[] {
  return marks.flatMap((mark): LegendItem[] => {
    if (mark.type === 'region' || mark.type === 'points' || !mark.label) return [];
    const item = { text: mark.label, fontColor: theme.text, strokeStyle: colourOf(mark, theme) };
    return mark.type === 'line' || mark.type === 'rule'
      ? [{ ...item, pointStyle: 'line', lineWidth: 2, lineDash: dashOf(mark) }]
      : [{ ...item, pointStyle: 'rect', lineWidth: 0, fillStyle: colourOf(mark, theme, theme.shade) }];
  });
}
