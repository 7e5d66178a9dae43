// What `lifestream status` says, with the means to act on it.
import { ApiError, get, pathOf, send } from '../core/api.js';
import { button, link, make, template } from '../core/dom.js';
import { ago, count, dotted, duration, number, size } from '../core/format.js';
import { Feed } from '../parts/feed.js';
import { toast } from '../parts/toast.js';
import { WindowedList } from '../parts/windowed-list.js';
import { webhookLines } from '../webhooks/state.js';
import { line, stat } from './line.js';
import { upkeepCard } from './upkeep.js';

// A service that has died publishes no event, so this screen has to ask.
const POLL_MS = 3000;
// After this long without an answer, the last one no longer says how things stand.
const PATIENCE_MS = 2500;

const PANEL = template`
  <div>
    <div class="stats" data-ref="totals"></div>
    <section class="card"><h2>Services</h2><ul class="rows" data-ref="services"></ul></section>
    <section class="card">
      <header><h2>Backlog</h2><button class="small writes apart" data-ref="retryButton">Retry failed links</button></header>
      <ul class="rows" data-ref="tasks"></ul>
      <p class="hint">A pause holds back only bulk work, such as an import's. What you save is still handled at once.</p>
    </section>
    <section class="card" data-ref="dead">
      <h2>Dead letters</h2>
      <p class="hint" data-ref="deadAdvice"></p>
    </section>
  </div>`;

const TASKS = {
  fetch: { label: 'Fetching pages', service: 'fetcher' },
  pictures: { label: 'Keeping pictures', service: 'fetcher' },
  extract: { label: 'Reading sources', service: 'fetcher' },
  check: { label: 'Checking for dead links', service: 'fetcher' },
  enrich: { label: 'Tagging and summarising', service: 'enricher' },
  model: { label: 'Asking the model', service: 'enricher' },
};

/** @param {boolean} well @param {string} text */
const lamp = (well, text) => make('span', well ? 'lamp' : 'lamp failed', text);

/** @param {FullStatus} status */
function modelLine({ services, database, model }) {
  if (!services.enricher || !model?.name) return '';
  const failures = database.enrich_failures;
  if (model.waiting) return line('Model', dotted(model.name, model.waiting), lamp(false, 'Not available'));
  if (failures)
    return line('Model', model.name, lamp(false, `Failed on ${count(failures, 'link')}`));
  return line('Model', model.name, model.seconds_per_call ? lamp(true, 'Running') : 'No answer yet');
}

/** @param {FullStatus} status */
function searchLine({ search }) {
  const { running, behind, events, unembedded, model, renewing, waiting } = search;
  if (!running) return line('Search', 'Words cannot be searched. Lists and tags still work', lamp(false, 'Not answering'));
  const indexing = behind > 0 || !!renewing;
  const detail = dotted(
    renewing && `Making a new index: ${renewing}`,
    indexing ? `${number(Math.max(events - behind, 0))} of ${count(events, 'event')} indexed` : 'Up to date',
    model ? `By words and by meaning, with ${model}` : 'By words only, since it has no model',
    model && unembedded && `${count(unembedded, 'link')} not yet searchable by meaning`,
    waiting,
  );
  const row = line('Search', detail, lamp(!waiting, waiting ? 'Waiting' : indexing ? 'Catching up' : 'Ready'));
  if (indexing)
    row.firstElementChild?.append(
      Object.assign(make('progress', ''), { max: events, value: events - behind, ariaLabel: 'Indexed' }),
    );
  return row;
}

/** @param {FullStatus} status */
function feedsLine({ failing_feeds: [longest, ...others] }) {
  if (!longest) return '';
  const detail = dotted(
    `${longest.title} began to fail ${ago(longest.failing_since)}: ${longest.problem}`,
    others.length && `${count(others.length, 'other feed')} failing too`,
  );
  return line(link('/inbox/feeds', '', 'Feeds'), detail, lamp(false, 'Failing'));
}

/** @param {FullStatus} status */
function serviceLines(status) {
  const { services, stream, database } = status;
  const behind = Object.entries(stream.lag ?? {}).filter(([, lag]) => lag > 0);
  const lags = behind.map(([name, lag]) => `${name} is ${count(lag, 'event')} behind`);
  /** @param {string} name @param {string} detail @param {boolean} well */
  const service = (name, detail, well) => line(name, detail, lamp(well, well ? 'Running' : 'Not answering'));
  return [
    ...Object.entries(services).map(([name, report]) =>
      service(name, report ? `Version ${report.version}` : '', !!report),
    ),
    searchLine(status),
    service('NATS', stream.error ?? (dotted(...lags) || 'Every service has caught up'), !stream.error),
    service('PostgreSQL', database.error ?? '', !database.error),
    modelLine(status),
    ...Object.entries(services.connector?.sources ?? {}).map(([name, { last_success, waiting, note }]) =>
      line(
        name,
        dotted(last_success ? `Last read ${ago(last_success)}` : 'Never read', waiting, note),
        lamp(!waiting, waiting ? 'Waiting' : 'Connected'),
      ),
    ),
    feedsLine(status),
    ...webhookLines(status.webhooks),
  ];
}

/** @param {FullStatus} status @param {() => Promise<void>} refresh */
function taskLines({ services, database, model }, refresh) {
  return Object.entries(TASKS).map(([task, { label, service }]) => {
    if (database.error) return line(label, 'Not known while PostgreSQL is not answering');
    if (task === 'model' && !model && services.enricher)
      return line(label, 'No model is set up, so the built-in tagger does the work');
    const failures = task === (model ? 'model' : 'enrich') && database.enrich_failures;
    const work = database.work?.filter((item) => item.task === task) ?? [];
    const due = work.reduce((sum, item) => sum + item.due, 0);
    const retrying = work.reduce((sum, item) => sum + item.retrying, 0);
    const paused = database.paused?.includes(task);
    const secondsLeft = task === 'model' && !model?.waiting && model?.seconds_left;
    const obstacle = task === 'pictures' && services.fetcher?.pictures?.waiting;
    const steer = () => send('POST', `${pathOf('tasks', task)}/${paused ? 'resume' : 'pause'}`).then(refresh);
    return line(
      label,
      dotted(
        paused && 'Paused',
        obstacle && `Held back, since ${obstacle}`,
        !services[service] && `The ${service} is not answering`,
        due && `${number(due)} waiting`,
        retrying && `${number(retrying)} to try again`,
        failures && `${number(failures)} failed`,
        !due && !retrying && !failures && 'Nothing waiting',
        secondsLeft && `about ${duration(secondsLeft * 1000)} left`,
      ),
      button(paused ? 'Resume' : 'Pause', steer, 'small writes'),
    );
  });
}

/** @param {FullStatus} status */
function forgettingLines({ database: { forgetting } }) {
  if (!forgetting) return [];
  const { erasing, scrubbing, obstacle, files, files_obstacle } = forgetting;
  /** @param {string} label @param {string} left @param {string | null} hindrance */
  const stage = (label, left, hindrance) =>
    line(label, dotted(left, hindrance), lamp(!hindrance, hindrance ? 'Held up' : 'Under way'));
  const logLeft = erasing ? 'Still erasing from the ledger and the stream' : 'Erased, but still in PostgreSQL’s files';
  return [
    erasing || scrubbing ? stage('Forgetting', logLeft, obstacle) : '',
    files ? stage('Erasing files', `${count(files, 'file')} still in the store`, files_obstacle) : '',
  ];
}

/** @param {DeadLetter} letter */
const letterLine = (letter) =>
  line(letter.reason, dotted(letter.nats_subject, size(letter.bytes), ago(letter.failed_at)));

/** @type {OpenScreen} */
export async function openHealth(panel, signal) {
  const view = PANEL();
  const letters = new WindowedList({
    className: 'rows',
    rowHeight: 60,
    key: (letter) => letter.hash,
    render: letterLine,
  });
  const feed = new Feed('/v1/dead-letters', letters);
  let shown = '';
  let databaseIsAway = false;

  /** @param {string} reason */
  function showSilence(reason) {
    shown = '';
    view.totals.hidden = view.dead.hidden = true;
    view.services.replaceChildren(line('The server', reason, lamp(false, 'Not answering')));
    view.tasks.replaceChildren(line('Not known', 'The server has not said what is waiting'));
  }

  async function refresh() {
    const slow = () => databaseIsAway || showSilence('It is taking long. PostgreSQL may be hanging.');
    const timer = setTimeout(slow, PATIENCE_MS);
    try {
      await show(await get('/v1/status', {}, signal));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      showSilence(error.message);
    } finally {
      clearTimeout(timer);
    }
  }

  /** @param {FullStatus} status */
  async function show(status) {
    databaseIsAway = !!status.database.error;
    if (shown === (shown = JSON.stringify(status))) return;
    const { links, events, error } = status.database;
    view.totals.replaceChildren(
      stat('Links', number(links?.total ?? 0)),
      stat('Without a copy', number(links?.error ?? 0)),
      stat('Events', number(events ?? 0)),
      stat('Size of the log', size(status.stream.bytes ?? 0)),
    );
    view.totals.hidden = view.dead.hidden = !!error;
    view.services.replaceChildren(...serviceLines(status));
    view.tasks.replaceChildren(...taskLines(status, refresh), ...forgettingLines(status));
    if (!error) await feed.refresh();
  }

  const poll = () =>
    setTimeout(() => signal.aborted || (document.hidden ? poll() : refresh().finally(poll)), POLL_MS);
  feed.onChange = () =>
    (view.deadAdvice.textContent = feed.isEmpty
      ? 'None. A message that cannot be read as an event would be kept here.'
      : 'These messages could not be read as events. Each is kept whole.');
  view.retryButton.onclick = async () => {
    const redo = async (/** @type {string} */ task) => (await send('POST', '/v1/redo', { task, failed: true })).links;
    const [fetches, enrichments] = await Promise.all([redo('fetch'), redo('enrich')]);
    toast(
      dotted(
        fetches && `Fetching ${count(fetches, 'link')} again`,
        enrichments && `Tagging ${count(enrichments, 'link')} again`,
      ) || 'No link has failed',
    );
  };
  view.dead.before(upkeepCard(signal));
  view.dead.append(letters.root);
  panel.append(view.root);
  letters.watch(signal);
  await refresh();
  poll();
}
