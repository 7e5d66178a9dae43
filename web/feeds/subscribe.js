// Subscribing, and asking a feed for its news at once.
import { ApiError, pathOf, send } from '../core/api.js';
import { onSubmit, say, template } from '../core/dom.js';
import { count } from '../core/format.js';
import { refreshAll } from '../core/live.js';
import { toast } from '../parts/toast.js';
import { undo } from './decisions.js';

const FORM = template`
  <form class="subscribe writes" data-ref="subscribeForm">
    <div class="box" data-icon="plus">
      <input data-ref="addressInput" aria-label="The address of a site or a feed" placeholder="Address of a site or feed"
             inputmode="url" autocomplete="off" autocapitalize="none" spellcheck="false" required>
      <button class="primary small">Subscribe</button>
    </div>
    <p class="hint" data-ref="progress" role="status" hidden></p>
    <p class="problem" role="alert" hidden></p>
  </form>`;

/** @param {string} id @returns {Promise<Subscription & {found: number}>} */
const poll = (id) => send('POST', `${pathOf('feeds', id)}/refresh`).finally(refreshAll);

/** @param {Subscription} feed */
export async function checkNow(feed) {
  toast(`Checking ${feed.title}…`);
  const { title, problem, found } = await poll(feed.subject_id);
  toast(`${title}: ${problem ?? (found ? count(found, 'new item') : 'nothing new')}`, { failed: !!problem });
}

/** @param {string} url @param {() => unknown} onRead */
async function subscribe(url, onRead) {
  /** @type {Receipt & {subject_id: string, existed: boolean}} */
  const receipt = await send('POST', '/v1/feeds', { url });
  // The subscription stands whether or not a fetcher answers now.
  const feed = await poll(receipt.subject_id).catch((error) => {
    if (!(error instanceof ApiError)) throw error;
  });
  await onRead();
  const options = { undo: receipt.existed ? undefined : () => undo(receipt), failed: !!feed?.problem };
  if (!feed) toast('Subscribed. The feed has not been read yet.', options);
  else if (feed.problem) toast(`Subscribed, but it cannot be read: ${feed.problem}`, options);
  else toast(`${receipt.existed ? 'Already subscribed' : 'Subscribed'} to ${feed.title}`, options);
}

/** @param {() => unknown} onRead Called once the first poll has ended. */
export function subscribeForm(onRead) {
  const view = FORM();
  onSubmit(view.subscribeForm, async () => {
    const typed = view.addressInput.value;
    say(view.progress, 'Looking for its feed…');
    await subscribe(typed.trim(), onRead).finally(() => say(view.progress, ''));
    if (view.addressInput.value === typed) view.addressInput.value = '';
  });
  return view.root;
}
