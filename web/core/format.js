// Numbers and times, in the browser's locale and zone.

export const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** @param {Intl.DateTimeFormatOptions} options */
export function timeFormat(options) {
  /** @type {Intl.DateTimeFormat | undefined} Slow to make. */
  let format;
  return (/** @type {string | number} */ time) => {
    format ??= new Intl.DateTimeFormat(undefined, options);
    // A bare date is that day wherever one is.
    const date = new Date(typeof time === 'string' && time.length === 10 ? `${time}T00:00` : time);
    return Number.isNaN(date.getTime()) ? String(time) : format.format(date);
  };
}

export const day = timeFormat({ dateStyle: 'medium' });
export const longDay = timeFormat({ dateStyle: 'full' });
export const clock = timeFormat({ timeStyle: 'short' });
export const moment = timeFormat({ dateStyle: 'medium', timeStyle: 'short' });

export const number = new Intl.NumberFormat().format;

/** @param {number} amount @param {string} noun */
export const count = (amount, noun, plural = `${noun}s`) =>
  `${number(amount)} ${amount === 1 ? noun : plural}`;

/** @param {string} time */
export function ago(time) {
  const age = Date.now() - Date.parse(time);
  if (age < -MINUTE || age >= 7 * DAY) return day(time);
  if (age < MINUTE) return 'just now';
  if (age < HOUR) return `${Math.floor(age / MINUTE)} min ago`;
  return `${age < DAY ? count(Math.floor(age / HOUR), 'hour') : count(Math.floor(age / DAY), 'day')} ago`;
}

/** @param {number} ms */
export function duration(ms) {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 2 * MINUTE) return `${Math.round(ms / 1000)} s`;
  if (ms < 2 * HOUR) return `${Math.round(ms / MINUTE)} min`;
  return ms < 2 * DAY ? `${Math.round(ms / HOUR)} h` : `${Math.round(ms / DAY)} days`;
}

/** @param {number} bytes */
export function size(bytes) {
  const power = Math.min(Math.floor(Math.log10(bytes || 1) / 3), 3);
  return `${(bytes / 1000 ** power).toFixed(power && 1)} ${['bytes', 'kB', 'MB', 'GB'][power]}`;
}

/**
 * The first or last instant of a date input's day, or '' if it has none.
 * @param {string} date
 * @param {'start' | 'end'} edge
 */
export function instantOf(date, edge) {
  const time = new Date(`${date}T${edge === 'start' ? '00:00' : '23:59:59.999'}`);
  return Number.isNaN(time.getTime()) ? '' : time.toISOString();
}

/**
 * What a date input shows for a time.
 * @param {string | number} time
 */
export function dateOf(time) {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE).toJSON()?.slice(0, 10) ?? '';
}

/** @param {...unknown} parts Those that are empty are left out. */
export const dotted = (...parts) => parts.filter(Boolean).join(' · ');
