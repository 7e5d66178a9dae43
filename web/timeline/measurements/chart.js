// Lines on one scale, with a cursor that a finger, a mouse or the keys move.
import { make, template } from '../../core/dom.js';
import { dateOf, day, dotted } from '../../core/format.js';
import { svg } from '../../core/icons.js';
import { LENGTHS, meanOf } from './lines.js';
import { renew } from './renew.js';
import { drawLine, rangeOf, scale, timeTicks, valueTicks } from './scales.js';
import { amount, humidityOf, spread, when } from './words.js';

const HEIGHT = 260;
const MARGIN = { top: 12, right: 10, bottom: 28 };
const LETTER_WIDTH = 7;
const LABEL_WIDTH = 70;

const FIGURE = template`
  <figure class="chart">
    <figcaption data-ref="caption" aria-live="polite"></figcaption>
    <div class="plot" data-ref="plot" tabindex="0" role="application"
      aria-label="Chart. The arrow keys, Home and End move through it, and Enter opens a day."></div>
    <button class="zoom" data-ref="zoomButton" type="button"></button>
    <table>
      <thead><tr><td></td><th>Lowest</th><th>Mean</th><th>Highest</th></tr></thead>
      <tbody data-ref="totals"></tbody>
    </table>
  </figure>`;

/** @param {number[]} times At least one. @param {number} time */
const nearest = (times, time) =>
  times.reduce((best, each, index) => (Math.abs(each - time) < Math.abs(times[best] - time) ? index : best), 0);

export class Chart {
  #view = FIGURE();
  root = this.#view.root;
  /** @type {ChartLine[]} */
  #lines = [];
  /** @type {ChartPeriod} */
  #period = { name: '', since: new Date(), until: new Date() };
  #unit = '';
  /** @type {number[]} The times at which the cursor can stand. */
  #stops = [];
  /** @type {number | null} Where the user put it. Until they do, it follows the latest reading. */
  #chosen = null;
  #x = scale(0, 0, 0, 0);
  #y = scale(0, 0, 0, 0);
  #cursor = svg('g', { class: 'cursor' });

  /** @param {(date: string) => void} openDay */
  constructor(openDay) {
    const { plot, zoomButton } = this.#view;
    const zoom = () => this.#canZoom && openDay(dateOf(this.#stops[this.#index]));
    zoomButton.onclick = zoom;
    plot.onpointerdown = plot.onpointermove = (/** @type {PointerEvent} */ event) =>
      this.#move(nearest(this.#stops.map(this.#x), event.clientX - plot.getBoundingClientRect().left));
    // A finger has no other way to point, so only a mouse opens the day.
    plot.onpointerup = (/** @type {PointerEvent} */ event) =>
      event.pointerType === 'mouse' && event.button === 0 && zoom();
    plot.onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const all = this.#stops.length;
      const page = Math.ceil(all / 10);
      const steps = { ArrowLeft: -1, ArrowRight: 1, PageUp: -page, PageDown: page, Home: -all, End: all }[event.key];
      if (event.altKey || event.ctrlKey || event.metaKey || !(steps || event.key === 'Enter')) return;
      event.preventDefault();
      if (steps) this.#move(this.#index + steps);
      else zoom();
    };
  }

  get #canZoom() {
    return this.#period.name !== 'day' && this.#stops.length > 0;
  }

  get #index() {
    return this.#chosen === null ? this.#stops.length - 1 : nearest(this.#stops, this.#chosen);
  }

  /** @param {number} index */
  #move(index) {
    if (this.#stops.length === 0) return;
    this.#chosen = this.#stops[Math.max(0, Math.min(index, this.#stops.length - 1))];
    this.#drawCursor();
  }

  /**
   * The cursor stays at its time, if the period has that.
   * @param {ChartLine[]} lines
   * @param {ChartPeriod} period
   * @param {string} unit
   */
  show(lines, period, unit) {
    [this.#lines, this.#period, this.#unit] = [lines, period, unit];
    this.#stops = [...new Set(lines.flatMap(({ points }) => points.map(({ at }) => at)))].sort((a, b) => a - b);
    if (this.#chosen !== null && (this.#chosen < +period.since || this.#chosen > +period.until)) this.#chosen = null;
    this.root.hidden = this.#stops.length === 0;
    this.root.classList.toggle('several', lines.length > 1);
    renew(
      this.#view.totals,
      lines.map((line) => {
        const { min, max } = rangeOf(line.points);
        const totals = [min, meanOf(line), max].map((value) => (line.points.length ? amount(value, unit) : '–'));
        return make('tr', '', make('th', '', line.name), ...totals.map((total) => make('td', '', total)));
      }),
    );
    this.draw();
  }

  draw() {
    if (this.#stops.length === 0) return;
    const width = this.#view.plot.clientWidth;
    const range = rangeOf(this.#lines.flatMap(({ points }) => points));
    const ticks = valueTicks(range);
    const left = 10 + LETTER_WIDTH * Math.max(...ticks.map(([, label]) => label.length));
    const right = width - MARGIN.right;
    // An earlier month may be longer.
    const end = Math.max(+this.#period.until, this.#stops[this.#stops.length - 1]);
    const x = (this.#x = scale(+this.#period.since, end, left, right));
    const y = (this.#y = scale(ticks[0][0], ticks[ticks.length - 1][0], HEIGHT - MARGIN.bottom, MARGIN.top));
    const label = `From ${amount(range.min, this.#unit)} to ${amount(range.max, this.#unit)}`;
    this.#view.plot.replaceChildren(
      svg(
        'svg',
        { viewBox: `0 0 ${width} ${HEIGHT}`, role: 'img', 'aria-label': label },
        ...ticks.flatMap(([tick, text]) => [
          svg('line', { x1: left, x2: right, y1: y(tick), y2: y(tick) }),
          svg('text', { x: left - 8, y: y(tick) + 4, 'text-anchor': 'end' }, text),
        ]),
        ...timeTicks(this.#period, (right - left) / LABEL_WIDTH)
          .filter(([time, text]) => x(time) + (text.length * LETTER_WIDTH) / 2 < width)
          .map(([time, text]) => svg('text', { x: x(time), y: HEIGHT - 6, 'text-anchor': 'middle' }, text)),
        svg('g', { class: 'lines' }, ...this.#lines.map((line) => svg('g', {}, ...drawLine(line, x, y)))),
        this.#cursor,
      ),
    );
    this.#drawCursor();
  }

  /**
   * Sensors do not report in step, so single readings count if they are near.
   * @param {ChartLine} line
   * @param {number} time
   */
  #pointAt({ points, by }, time) {
    const point = points[nearest(points.map(({ at }) => at), time)];
    const reach = LENGTHS[by] > LENGTHS.minute ? LENGTHS[by] / 2 : LENGTHS.hour;
    return point && Math.abs(point.at - time) <= reach ? point : null;
  }

  #drawCursor() {
    const time = this.#stops[this.#index];
    const points = this.#lines.map((line) => this.#pointAt(line, time));
    const x = this.#x(time);
    this.#cursor.replaceChildren(
      ...points.map((point) =>
        point ? svg('circle', { r: 4.5, cx: this.#x(point.at), cy: this.#y(point.value) }) : svg('g', {}),
      ),
      svg('line', { x1: x, x2: x, y1: MARGIN.top, y2: HEIGHT - MARGIN.bottom }),
    );
    renew(
      this.#view.caption,
      points.map((point, index) => {
        const { name, by } = this.#lines[index];
        const details = point ? [when(point.time, by), spread(point, this.#unit), humidityOf(point)] : ['No reading'];
        const value = make('strong', '', point ? amount(point.value, this.#unit) : '–');
        return make('p', '', value, make('span', 'whose', name), make('span', '', dotted(...details)));
      }),
    );
    this.#view.zoomButton.hidden = !this.#canZoom;
    this.#view.zoomButton.textContent = `Open ${day(time)}`;
  }
}
