import { address, get, getAll, pathOf } from '../core/api.js';
import { link, make, markCurrent, template } from '../core/dom.js';
import { DAY, ago, dotted } from '../core/format.js';
import { about, whenChanged } from '../core/live.js';
import { param } from '../core/router.js';
import { emptyState } from '../parts/empty.js';
import { chart, degrees, humidityOf } from './chart.js';

const PANEL = template`
  <div>
    <nav class="stats" data-ref="sensors" aria-label="Sensors"></nav>
    <section class="card" data-ref="card" hidden>
      <nav class="pills" data-ref="periods" aria-label="Period"></nav>
      <div data-ref="chart"></div>
    </section>
    <div data-ref="empty"></div>
  </div>`;

const PERIODS = [
  { name: 'day', days: 1, by: '' },
  { name: 'week', days: 7, by: 'hour' },
  { name: 'month', days: 30, by: 'day' },
  { name: 'year', days: 365, by: 'day' },
];

/** @param {Reading} latest */
const sensorCard = (latest) => [
  make('span', 'sensor', latest.subject_id.replace(/^sensor:/, '').replaceAll('_', ' ')),
  make('strong', '', degrees(latest.celsius)),
  make('small', '', dotted(humidityOf(latest), ago(latest.occurred_at))),
];

/** @type {OpenScreen} */
export async function openTemperature(panel, signal) {
  const view = PANEL();
  /** @type {Reading[]} */
  let readings = [];
  const draw = () =>
    view.chart.replaceChildren(readings.length ? chart(readings, view.chart.clientWidth) : '');

  /** @param {Params} choice @param {boolean} current @param {...(Node | string)} content */
  const option = (choice, current, ...content) => {
    const anchor = link(
      address(location.pathname, { sensor: param('sensor'), period: param('period'), ...choice }),
      '',
      ...content,
    );
    markCurrent(anchor, current);
    return anchor;
  };

  async function show() {
    /** @type {Reading[]} */
    const sensors = (await get('/v1/sensors', {}, signal)).items;
    const sensor = sensors.find(({ subject_id }) => subject_id === param('sensor')) ?? sensors[0];
    const period = PERIODS.find(({ name }) => name === param('period')) ?? PERIODS[1];
    view.empty.replaceChildren(
      sensor
        ? ''
        : emptyState(
            'thermometer',
            'No readings yet',
            'Connect Home Assistant, or post ',
            make('code', '', 'reading.recorded'),
            ' events from any sensor.',
          ),
    );
    if (!sensor) return;
    // The period ends at the last reading, so that a sensor that has fallen silent still has a chart.
    const since = new Date(Date.parse(sensor.occurred_at) - period.days * DAY).toISOString();
    const zone = period.by && Intl.DateTimeFormat().resolvedOptions().timeZone;
    readings = (
      await getAll(`${pathOf('sensors', sensor.subject_id)}/readings`, { since, by: period.by, zone }, signal)
    ).reverse();
    view.sensors.replaceChildren(
      ...sensors.map((each) => option({ sensor: each.subject_id }, each === sensor, ...sensorCard(each))),
    );
    view.periods.replaceChildren(
      ...PERIODS.map((each) => option({ period: each.name }, each === period, each.name)),
    );
    view.card.hidden = false;
    draw();
  }

  panel.append(view.root);
  addEventListener('resize', draw, { signal });
  whenChanged(signal, about('home.temperature'), show, 2000);
  await show();
  return show;
}
