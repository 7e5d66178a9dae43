// The list of webhooks, in the settings.
import { get, pathOf, send } from '../core/api.js';
import { button, make, template } from '../core/dom.js';
import { dotted } from '../core/format.js';
import { whenChanged } from '../core/live.js';
import { may } from '../core/session.js';
import { emptyState } from '../parts/empty.js';
import { toast } from '../parts/toast.js';
import { line } from '../settings/line.js';
import { editWebhook } from './editor.js';
import { stateOf } from './state.js';

const TEST_PAUSE_MS = 250;
// Enough for a request that is under way, and then for the test's own.
const TEST_LIMIT_MS = 45_000;

const PANEL = template`
  <section class="card fields">
    <header>
      <h2>Webhooks</h2>
      <button class="primary apart" data-ref="newButton" data-icon="plus">New webhook</button>
    </header>
    <p>A webhook tells another program, such as Home Assistant or n8n, when you save a link or anything else happens.
      What it cannot deliver, it tries again for a day.</p>
    <p class="hint" data-ref="ownerOnly">Only the owner's token can manage webhooks.</p>
    <ul class="rows webhooks" data-ref="list"></ul>
    <div data-ref="empty"></div>
  </section>`;

/** @param {Webhook} webhook @param {AbortSignal} signal */
async function sendTest({ subject_id }, signal) {
  toast('Sending a test…');
  const { correlation_id } = await send('POST', `${pathOf('webhooks', subject_id)}/test`);
  for (const deadline = Date.now() + TEST_LIMIT_MS; Date.now() < deadline; ) {
    await new Promise((resolve) => setTimeout(resolve, TEST_PAUSE_MS));
    if (signal.aborted) return;
    /** @type {Page<LogEvent>} */
    const { items } = await get('/v1/events', { correlation_id, event_type: 'webhook.delivered,webhook.failed' }, signal);
    if (items.length) return void toast(dotted(items[0].summary, items[0].failure), { failed: !!items[0].failure });
  }
  toast('The test has not been sent yet. Health says whether the automator is running.', { failed: true });
}

/** @type {OpenScreen} */
export async function openWebhooks(panel, signal) {
  const view = PANEL();
  // So that a refresh that brings nothing leaves the focus be.
  let shown = '';

  /** @param {Webhook} webhook */
  function rowOf(webhook) {
    const { subject_id, name, url, event_types, q, imports, paused, failure } = webhook;
    const pause = () => send('PATCH', pathOf('webhooks', subject_id), { paused: !paused }).then(refresh);
    const row = line(
      name,
      dotted(url && new URL(url).host, event_types.join(', '), q && `for ${q}`, imports && 'imports too'),
      button('Send a test', () => sendTest(webhook, signal).then(refresh), 'small'),
      button('Edit', () => editWebhook(webhook, refresh), 'small'),
      button(paused ? 'Resume' : 'Pause', pause, 'small'),
    );
    row.firstElementChild?.append(make('p', failure && !paused ? 'problem' : 'hint', stateOf(webhook)));
    return row;
  }

  async function refresh() {
    /** @type {Page<Webhook>} */
    const { items } = await get('/v1/webhooks', {}, signal);
    if (shown !== (shown = JSON.stringify(items))) view.list.replaceChildren(...items.map(rowOf));
    view.empty.replaceChildren(items.length ? '' : emptyState('outside', 'No webhooks yet', 'One can tell n8n of each link that you save.'));
  }

  view.newButton.onclick = () => editWebhook(null, refresh);
  view.newButton.hidden = !may('own');
  view.ownerOnly.hidden = may('own');
  panel.append(view.root);
  if (!may('own')) return;
  // Any event may add to what is waiting.
  whenChanged(signal, () => true, refresh, 1000);
  await refresh();
}
