// The small charts of a day, a week and a month. Each leads to its large one.
import { link, make } from '../../core/dom.js';
import { svg } from '../../core/icons.js';
import { LENGTHS, isConverted } from './lines.js';
import { lastDate } from './periods.js';
import { drawLine, scale } from './scales.js';
import { amount, chartAddress, spread } from './words.js';

const [WIDTH, HEIGHT, INSET] = [200, 40, 3];
/** @type {Record<string, number>} How long a point lasts. */
const STEPS = { day: LENGTHS.hour, week: 6 * LENGTHS.hour, month: LENGTHS.day };

/** @param {PeriodSeries} series @param {PeriodSeries[]} all @param {ChartPeriod} period */
function smallChart(series, all, period) {
  const pointsOf = (/** @type {PeriodSeries} */ { points }) =>
    points.map(([start, value, min, max]) => ({ at: Date.parse(start) + STEPS[period.name] / 2, value, min, max }));
  const breaks = all.filter((other) => isConverted(other, series)).flatMap(pointsOf);
  const line = drawLine(
    { points: pointsOf(series), breaks: breaks.map(({ at }) => at).sort((a, b) => a - b) },
    scale(+period.since, +period.until, INSET, WIDTH - INSET),
    scale(series.min, series.max, HEIGHT - INSET, INSET),
  );
  const range = spread(series, series.unit);
  return link(
    chartAddress(series, { period: period.name, date: lastDate(period) }),
    '',
    make('span', '', series.name),
    make('strong', '', amount(series.mean, series.unit), make('small', '', range && ' mean')),
    svg('svg', { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: 'none', 'aria-hidden': 'true' }, ...line),
    make('small', '', range),
  );
}

/** @param {{unit: string, since: string, until: string, series?: PeriodSeries[]}} answer Of /v1/days. */
export function smallCharts({ unit, since, until, series = [] }) {
  const period = { name: unit, since: new Date(since), until: new Date(until) };
  const charts = series.map((each) => smallChart(each, series, period));
  return charts.length ? make('div', 'stats small-charts', ...charts) : null;
}
