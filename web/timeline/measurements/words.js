// How measurements are put into words.
import { address } from '../../core/api.js';
import { MINUTE, moment, timeFormat } from '../../core/format.js';

const weekday = timeFormat({ weekday: 'short', day: 'numeric', month: 'short', year: 'numeric' });
const hours = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** @param {Intl.NumberFormatOptions} options */
const numberFormat = (options) => new Intl.NumberFormat(undefined, options).format;
const tenths = numberFormat({ minimumFractionDigits: 1, maximumFractionDigits: 1 });
const large = numberFormat({ maximumFractionDigits: 1 });
const usual = numberFormat({ maximumFractionDigits: 2 });
const small = numberFormat({ maximumSignificantDigits: 3 });
export const scientific = numberFormat({ notation: 'scientific', maximumSignificantDigits: 3 });

/** @param {number} value @param {string} unit */
export function figure(value, unit) {
  const size = Math.abs(value);
  if (size >= 1e12) return scientific(value);
  if (unit === '°C') return tenths(value);
  if (size >= 1) return (size < 100 ? usual : large)(value);
  return (size === 0 || size >= 1e-5 ? small : scientific)(value);
}

/** @param {number} value @param {string} unit */
export const amount = (value, unit) => `${figure(value, unit)}${unit && unit !== '%' ? ' ' : ''}${unit}`;

/**
 * Empty if there is none.
 * @param {{min: number, max: number}} range
 * @param {string} unit
 */
export const spread = ({ min, max }, unit) => (min < max ? `${figure(min, unit)} to ${amount(max, unit)}` : '');

/** @param {{humidity: number | null}} reading */
export const humidityOf = ({ humidity }) => (humidity === null ? '' : `${Math.round(humidity)}% humidity`);

/** @param {number} time @param {string} by */
export function when(time, by) {
  if (by === 'day') return `Mean of ${weekday(time)}`;
  if (by === 'hour') return `Mean of ${hours.formatRange(time, time + 60 * MINUTE)}`;
  return by ? `Mean of the minute from ${moment(time)}` : moment(time);
}

/** @param {SeriesName} series @param {Params} [more] */
export const chartAddress = ({ subject_id, quantity, unit }, more) =>
  address('/timeline/measurements', { sensor: subject_id, quantity, unit, ...more });
