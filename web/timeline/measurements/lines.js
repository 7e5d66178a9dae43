// Reads what a chart draws.
import { getAll } from '../../core/api.js';
import { DAY, MINUTE } from '../../core/format.js';
import { PERIODS, addDays, daysBetween } from './periods.js';

// A day with more readings than this is drawn by the minute.
const MOST_READINGS = 2000;
/** @type {Record<string, number>} */
export const LENGTHS = { '': 0, minute: MINUTE, hour: 60 * MINUTE, day: DAY };

/** @param {{readings?: number}[]} points */
const readingsIn = (points) => points.reduce((sum, { readings = 1 }) => sum + readings, 0);

/**
 * @param {SeriesName} series
 * @param {ChartPeriod} period
 * @param {AbortSignal} signal
 * @returns {Promise<{by: string, found: Measured[]}>}
 */
async function read({ subject_id, quantity, unit }, { name, since, until }, signal) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const params = { subject_id, quantity, unit, zone, since: since.toJSON(), until: until.toJSON() };
  const readBy = async (/** @type {string} */ by) => ({
    by,
    found: (await getAll('/v1/measurements', { ...params, by }, signal)).reverse(),
  });
  const summaries = await readBy(PERIODS[name].by);
  if (name !== 'day' || summaries.found.length === 0) return summaries;
  return readBy(readingsIn(summaries.found) > MOST_READINGS ? 'minute' : '');
}

/**
 * Whether two series differ only in their unit.
 * @param {SeriesName} a
 * @param {SeriesName} b
 */
export const isConverted = (a, b) => a.subject_id === b.subject_id && a.quantity === b.quantity && a.unit !== b.unit;

/**
 * @param {Series} series
 * @param {Series[]} all
 * @param {ChartPeriod} period
 * @param {ChartPeriod} axis The period of the chart, onto which this one is laid day for day.
 * @param {AbortSignal} signal
 * @returns {Promise<ChartLine & {converted: Series[]}>} With the series that took its place for a while.
 */
export async function loadLine(series, all, period, axis, signal) {
  const days = daysBetween(period.since, axis.since);
  const others = all.filter((other) => isConverted(other, series));
  const [own, ...theirs] = await Promise.all(
    [series, ...others].map(async (each) => {
      const { by, found } = await read(each, period, signal);
      const points = found.map(({ occurred_at, value, min = value, max = value, readings = 1, humidity }) => {
        const time = Date.parse(occurred_at);
        // A mean stands in the middle of its time.
        const middle = time + LENGTHS[by] / 2;
        return { at: days ? +addDays(middle, days) : middle, time, value, min, max, readings, humidity };
      });
      // The hour that the clocks repeat may be laid on a day that has it once.
      return { by, points: points.sort((a, b) => a.at - b.at) };
    }),
  );
  return {
    ...own,
    name: series.name,
    breaks: theirs.flatMap(({ points }) => points.map(({ at }) => at)).sort((a, b) => a - b),
    converted: others.filter((_, index) => theirs[index].points.length > 0),
  };
}

/**
 * Of all its readings, however many each point stands for.
 * @param {ChartLine} line
 */
export function meanOf({ points }) {
  const count = readingsIn(points);
  return points.reduce((mean, { value, readings }) => mean + value * (readings / count), 0);
}
