// Every series with its latest reading, and the chart of one. The address says what is on show.
import { address, get } from '../../core/api.js';
import { link, make, markCurrent, template } from '../../core/dom.js';
import { ago, dateOf, dotted } from '../../core/format.js';
import { about, whenChanged } from '../../core/live.js';
import { navigate, param } from '../../core/router.js';
import { emptyState } from '../../parts/empty.js';
import { askToForgetSpan } from '../../parts/forget-span.js';
import { Chart } from './chart.js';
import { loadLine } from './lines.js';
import { PERIODS, before, lastDate, nextDate, periodOf, titleOf } from './periods.js';
import { renew } from './renew.js';
import { amount, humidityOf } from './words.js';

// As many as there are colours.
const MOST_LINES = 5;

const PANEL = template`
  <div class="measurements">
    <nav class="stats" data-ref="cards" aria-label="Sensors"></nav>
    <section class="card" data-ref="card" hidden>
      <header>
        <h2 data-ref="heading" dir="auto"></h2>
        <nav class="pills" data-ref="periods" aria-label="Period"></nav>
      </header>
      <div class="when">
        <button class="icon" data-ref="earlierButton" data-icon="back" data-repeats title="Earlier"></button>
        <button class="icon later" data-ref="laterButton" data-icon="back" data-repeats title="Later"></button>
        <p data-ref="title"></p>
        <input type="date" data-ref="dateInput" min="1000-01-01" max="9998-12-31" aria-label="The last day">
      </div>
      <div data-ref="notices"></div>
      <div data-ref="chart"></div>
      <nav class="pills" data-ref="comparisons" aria-label="Compare with"></nav>
      <button class="writes" data-ref="forgetButton" type="button">Forget…</button>
    </section>
    <div data-ref="empty"></div>
  </div>`;

/** @param {Params} changes To what the address says now. */
function changed(changes) {
  const now = new URLSearchParams(location.search);
  return address(location.pathname, { ...Object.fromEntries(now), with: now.getAll('with'), ...changes });
}

/** @param {Params} changes @param {boolean} current @param {...(Node | string)} content */
function option(changes, current, ...content) {
  const anchor = link(changed(changes), '', ...content);
  markCurrent(anchor, current);
  return anchor;
}

/** @param {SeriesName} series */
const naming = ({ subject_id, quantity, unit }) => ({ sensor: subject_id, quantity, unit });

/**
 * Only series of one unit are compared, so this leaves that out.
 * @param {SeriesName} series
 */
const keyOf = ({ subject_id, quantity }) => `${subject_id} ${quantity}`;

/**
 * A sensor alone stands for its temperature, if it has one.
 * @param {Series[]} all
 */
function chosenOf(all) {
  const own = all.filter(({ subject_id }) => subject_id === param('sensor'));
  const choices = own.length ? own : all;
  return (
    own.find(({ quantity, unit }) => quantity === param('quantity') && unit === param('unit')) ??
    choices.find(({ quantity }) => quantity === (param('quantity') || 'temperature')) ??
    choices[0]
  );
}

/** @param {Series} series @param {boolean} current */
const card = (series, current) =>
  option(
    { ...naming(series), with: [] },
    current,
    make('span', '', series.name),
    make('strong', '', amount(series.value, series.unit)),
    make('small', '', dotted(humidityOf(series), ago(series.occurred_at))),
  );

/** @param {Series} series @param {Series[]} alike @param {Series[]} compared @param {ChartPeriod} period */
function comparisons(series, alike, compared, period) {
  const earlier = [...new Set([period.name, 'year'])].map((by) => {
    const current = param('against') === by;
    return option({ ...naming(series), against: current ? '' : by }, current, `A ${by} before`);
  });
  const others = alike.map((other) => {
    const current = compared.includes(other);
    const next = current ? compared.filter((each) => each !== other) : [...compared, other].slice(2 - MOST_LINES);
    return option({ ...naming(series), with: next.map(keyOf) }, current, other.name);
  });
  return [make('span', '', 'Compare with'), ...earlier, ...others];
}

/** @param {Series} other */
const otherUnitNotice = (other) =>
  make(
    'p',
    'notice',
    `Some readings of this time are ${other.unit ? `in ${other.unit}` : 'without a unit'}, and have a chart of their own.`,
    link(changed({ ...naming(other), with: [] }), '', 'Show it'),
  );

const noReadings = () =>
  emptyState(
    'gauge',
    'No readings yet',
    'Connect Home Assistant, or post ',
    make('code', '', 'measurement.recorded'),
    ' events from any sensor.',
  );

/** @type {OpenScreen} */
export async function openMeasurements(panel, signal) {
  const view = PANEL();
  const chart = new Chart((date) => navigate(changed({ period: 'day', date, against: '' })));
  let turn = 0;
  let shown = '';

  /** @param {Series} series @param {ChartPeriod} period */
  function showPeriod(series, period) {
    const goTo = (/** @type {string} */ date, replace = false) =>
      navigate(changed({ ...naming(series), date }), { replace });
    view.heading.textContent = series.name;
    view.title.textContent = titleOf(period);
    renew(
      view.periods,
      Object.keys(PERIODS).map((name) =>
        option({ period: name, against: param('against') && name }, name === period.name, name),
      ),
    );
    const latest = dateOf(series.occurred_at);
    view.earlierButton.onclick = () => goTo(nextDate(period, -1));
    view.laterButton.onclick = () => goTo(nextDate(period, 1) > latest ? '' : nextDate(period, 1));
    view.laterButton.disabled = !param('date');
    if (document.activeElement !== view.dateInput) view.dateInput.value = lastDate(period);
    view.dateInput.onchange = () => view.dateInput.checkValidity() && goTo(view.dateInput.value, true);
    view.forgetButton.onclick = () =>
      askToForgetSpan({ ...period, of: series.subject_id, name: `all that ${series.sensor} measured` });
  }

  // The cards may be more than a phone's row holds, or fill the window.
  function bringIntoView() {
    view.cards.querySelector('[aria-current=page]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
    const isBelow = view.card.getBoundingClientRect().top > 0.6 * innerHeight;
    if (param('sensor') && isBelow) view.card.scrollIntoView({ block: 'nearest' });
  }

  async function show() {
    const mine = ++turn;
    /** @type {Series[]} */
    const all = (await get('/v1/series', {}, signal)).items;
    const series = chosenOf(all);
    view.card.hidden = !series;
    renew(view.empty, series ? [] : [noReadings()]);
    renew(view.cards, all.map((each) => card(each, each === series)));
    if (!series) return;

    const name = Object.hasOwn(PERIODS, param('period')) ? param('period') : 'week';
    const period = periodOf(name, param('date'), series.occurred_at);
    const earlier = [name, 'year'].includes(param('against')) && before(period, param('against'));
    const alike = all.filter((each) => each !== series && each.unit === series.unit);
    const keys = new URLSearchParams(location.search).getAll('with').slice(2 - MOST_LINES);
    const compared = keys.flatMap((key) => alike.filter((each) => keyOf(each) === key));
    const lines = await Promise.all([
      ...[series, ...compared].map((each) => loadLine(each, all, period, period, signal)),
      ...(earlier ? [loadLine({ ...series, name: titleOf(earlier) }, all, earlier, period, signal)] : []),
    ]);
    if (mine !== turn) return;

    showPeriod(series, period);
    const nothing = lines.every(({ points }) => points.length === 0);
    renew(view.notices, [
      ...lines[0].converted.map(otherUnitNotice),
      ...(nothing ? [make('p', 'notice', 'There are no readings in this time.')] : []),
    ]);
    renew(view.comparisons, comparisons(series, alike, compared, period));
    chart.show(lines, period, series.unit);
    const key = `${keyOf(series)} ${series.unit}`;
    if (key !== shown) bringIntoView();
    shown = key;
  }

  view.chart.append(chart.root);
  panel.append(view.root);
  addEventListener('resize', () => chart.draw(), { signal });
  whenChanged(signal, about('home.temperature', 'measurement', 'span'), show, 2000);
  await show();
  return show;
}
