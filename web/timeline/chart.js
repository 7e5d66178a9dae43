// Temperatures over time: a line for the mean, and a band from the lowest to the highest.
import { make } from '../core/dom.js';
import { DAY, clock, dotted, moment, timeFormat } from '../core/format.js';
import { svg } from '../core/icons.js';

const HEIGHT = 280;
const MARGIN = { top: 12, right: 24, bottom: 28, left: 44 };
const shortDay = timeFormat({ month: 'short', day: 'numeric' });

/** @param {number} celsius */
export const degrees = (celsius) => `${celsius.toFixed(1)} °C`;

/** @param {Reading} reading */
export const humidityOf = ({ humidity }) => (humidity === null ? '' : `${Math.round(humidity)}% humidity`);

/** @param {Reading} reading */
const lowest = (reading) => reading.min_celsius ?? reading.celsius;
/** @param {Reading} reading */
const highest = (reading) => reading.max_celsius ?? reading.celsius;
/** @param {Reading} reading */
const timeOf = (reading) => Date.parse(reading.occurred_at);

/**
 * Round values that take in the range.
 * @param {number} low
 * @param {number} high
 */
function ticksFor(low, high) {
  const rough = Math.max((high - low) / 5, 0.5);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from(
    { length: Math.max(Math.ceil(high / step) - first, 1) + 1 },
    (_, index) => (first + index) * step,
  );
}

/**
 * Midnights, or whole hours if the span is short.
 * @param {number} start
 * @param {number} end
 * @param {number} most
 */
function roundTimes(start, end, most) {
  const times = [];
  const time = new Date(start);
  for (
    time.setHours(0, 0, 0, 0);
    +time <= end;
    time.setHours(end - start > 2 * DAY ? 24 : time.getHours() + 2)
  )
    if (+time >= start) times.push(+time);
  return times.filter((_, index) => index % Math.ceil(times.length / most) === 0);
}

/** @param {Reading[]} readings Oldest first; at least one. @param {number} width */
export function chart(readings, width) {
  const [start, end] = [timeOf(readings[0]), timeOf(readings[readings.length - 1])];
  const low = readings.reduce((least, reading) => Math.min(least, lowest(reading)), Infinity);
  const high = readings.reduce((most, reading) => Math.max(most, highest(reading)), -Infinity);
  const ticks = ticksFor(low, high);
  const [left, right, bottom] = [MARGIN.left, width - MARGIN.right, HEIGHT - MARGIN.bottom];
  const x = (/** @type {number} */ time) =>
    left + (end > start ? (time - start) / (end - start) : 0.5) * (right - left);
  const y = (/** @type {number} */ celsius) =>
    bottom - ((celsius - ticks[0]) / (ticks[ticks.length - 1] - ticks[0])) * (bottom - MARGIN.top);
  const points = (/** @type {(reading: Reading) => number} */ value) =>
    readings.map((reading) => `${x(timeOf(reading)).toFixed(1)},${y(value(reading)).toFixed(1)}`);

  const label = end - start > 2 * DAY ? shortDay : clock;
  const times = roundTimes(start, end, width / 90).map((time) =>
    svg('text', { x: x(time), y: HEIGHT - 6, 'text-anchor': 'middle' }, label(time)),
  );
  const cursor = svg('circle', { r: 4.5 });
  const picture = svg(
    'svg',
    {
      viewBox: `0 0 ${width} ${HEIGHT}`,
      role: 'img',
      'aria-label': `From ${degrees(low)} to ${degrees(high)}`,
    },
    ...ticks.flatMap((tick) => [
      svg('line', { x1: left, x2: right, y1: y(tick), y2: y(tick) }),
      svg('text', { x: left - 8, y: y(tick) + 4, 'text-anchor': 'end' }, `${+tick.toFixed(1)}°`),
    ]),
    ...times,
    svg('polygon', { points: [...points(highest), ...points(lowest).reverse()].join(' ') }),
    svg('polyline', { points: points((reading) => reading.celsius).join(' ') }),
    cursor,
  );

  const caption = Object.assign(make('figcaption', ''), { ariaLive: 'polite' });
  const figure = Object.assign(make('figure', 'chart', caption, picture), { tabIndex: 0 });
  let pointed = 0;
  /** @param {number} index */
  const point = (index) => {
    const reading = readings[(pointed = Math.max(0, Math.min(index, readings.length - 1)))];
    const spread =
      lowest(reading) < highest(reading) && `${lowest(reading).toFixed(1)} to ${degrees(highest(reading))}`;
    cursor.setAttribute('transform', `translate(${x(timeOf(reading))} ${y(reading.celsius)})`);
    caption.replaceChildren(
      make('strong', '', degrees(reading.celsius)),
      dotted(moment(reading.occurred_at), spread, humidityOf(reading)),
    );
  };
  figure.onpointermove = (event) => {
    const at = event.clientX - picture.getBoundingClientRect().left;
    const distances = readings.map((reading) => Math.abs(x(timeOf(reading)) - at));
    point(distances.reduce((best, distance, index) => (distance < distances[best] ? index : best), 0));
  };
  figure.onkeydown = ({ key }) => point(pointed + Number(key === 'ArrowRight') - Number(key === 'ArrowLeft'));
  point(readings.length - 1);
  return figure;
}
