// Where values and times go in a chart.
import { DAY, clock, timeFormat } from '../../core/format.js';
import { svg } from '../../core/icons.js';
import { midnight } from './periods.js';
import { scientific } from './words.js';

// A line is broken where this many of its usual steps are missing.
const MISSED_STEPS = 6;
const shortDay = timeFormat({ month: 'short', day: 'numeric' });
const shortMonth = timeFormat({ month: 'short' });

/**
 * Maps one range onto another. Halving first keeps the largest numbers from overflowing.
 * @param {number} low @param {number} high @param {number} from @param {number} to
 */
export const scale = (low, high, from, to) => (/** @type {number} */ value) =>
  from + (high > low ? (value / 2 - low / 2) / (high / 2 - low / 2) : 0.5) * (to - from);

/** @param {{min: number, max: number}[]} points */
export const rangeOf = (points) => ({
  min: points.reduce((least, point) => Math.min(least, point.min), Infinity),
  max: points.reduce((most, point) => Math.max(most, point.max), -Infinity),
});

/**
 * Round values that take in the range, with their labels.
 * @param {{min: number, max: number}} range
 * @returns {[number, string][]}
 */
export function valueTicks({ min, max }) {
  const size = Math.max(Math.abs(min), Math.abs(max));
  const rough = Math.max(max / 5 - min / 5 || size / 20 || 1, size * 1e-10, 1e-300);
  const power = Math.floor(Math.log10(rough));
  const step = 10 ** power * ([1, 2, 5].find((factor) => factor * 10 ** power >= rough) ?? 10);
  const first = Math.floor(min / step);
  const label =
    size >= 1e12 || power < -12
      ? scientific
      : new Intl.NumberFormat(undefined, { maximumFractionDigits: Math.max(-power, 0) }).format;
  return Array.from({ length: Math.max(Math.ceil(max / step) - first, 1) + 1 }, (_, index) => {
    const tick = Math.max(-Number.MAX_VALUE, Math.min((first + index) * step, Number.MAX_VALUE));
    return [tick, label(tick)];
  });
}

/**
 * Whole hours, midnights or the firsts of months, with their labels.
 * @param {ChartPeriod} period
 * @param {number} most
 * @returns {[number, string][]}
 */
export function timeTicks({ since, until }, most) {
  const days = (+until - +since) / DAY;
  const start = midnight(since);
  const all = Array.from({ length: days < 2 ? 17 : days + 2 }, (_, index) =>
    days < 2 ? new Date(new Date(start).setHours(3 * index)) : midnight(start, index),
  ).filter((time) => time >= since && time < until && (days < 100 || time.getDate() === 1));
  const label = days < 2 ? clock : days < 100 ? shortDay : shortMonth;
  return all.filter((_, index) => index % Math.ceil(all.length / most) === 0).map((time) => [+time, label(+time)]);
}

/**
 * The stretches of a line that are joined up.
 * @param {ChartPoint[]} points
 * @param {number[]} breaks Oldest first.
 */
function runsOf(points, breaks) {
  const steps = points.slice(1).map((point, index) => point.at - points[index].at);
  const longest = MISSED_STEPS * [...steps].sort((a, b) => a - b)[Math.floor(0.9 * (steps.length - 1))];
  /** @type {ChartPoint[][]} */
  const runs = [];
  let next = 0;
  points.forEach((point, index) => {
    while (index > 0 && breaks[next] < points[index - 1].at) next++;
    if (index === 0 || steps[index - 1] > longest || breaks[next] <= point.at) runs.push([]);
    runs[runs.length - 1].push(point);
  });
  return runs;
}

/**
 * A line for the means, in a band from the lowest to the highest.
 * @param {{points: ChartPoint[], breaks: number[]}} line
 * @param {(time: number) => number} x
 * @param {(value: number) => number} y
 */
export function drawLine({ points, breaks }, x, y) {
  const runs = runsOf(points, breaks);
  const through = (/** @type {ChartPoint[]} */ run, /** @type {'value' | 'min' | 'max'} */ key) =>
    run.map((point) => `${x(point.at).toFixed(1)},${y(point[key]).toFixed(1)}`);
  const band = runs.map((run) => `M${[...through(run, 'max'), ...through(run, 'min').reverse()].join(' ')}z`);
  // A step of no length makes a dot of a point that stands alone.
  const mean = runs.map((run) => `M${through(run, 'value').join(' ')}h0`);
  return [svg('path', { class: 'band', d: band.join('') }), svg('path', { class: 'mean', d: mean.join('') })];
}
