// The items of your feeds, which stay out of the library until you save them.
import { ApiError, address, get } from '../core/api.js';
import { link, make, say, template } from '../core/dom.js';
import { count, number } from '../core/format.js';
import { bindKeys } from '../core/keys.js';
import { refreshAll, whenChanged } from '../core/live.js';
import { prefer, preferences } from '../core/preferences.js';
import { navigate, param, setTitle } from '../core/router.js';
import { may } from '../core/session.js';
import { emptyState } from '../parts/empty.js';
import { Feed } from '../parts/feed.js';
import { WindowedList } from '../parts/windowed-list.js';
import { decide, dismissAll } from './decisions.js';
import { itemRow } from './item-row.js';
import { SteadyItems } from './steady.js';
import { subscribeForm } from './subscribe.js';
import { concernsFeeds } from './waiting.js';

// The list of feeds can be long, and only its counts change with each item.
const FEEDS_PAUSE_MS = 2000;

const INBOX = template`
  <div class="page feeds">
    <header>
      <h1>Inbox</h1>
      <span class="hint" data-ref="amount" role="status"></span>
      <div class="buttons apart">
        <button class="small quiet writes" data-ref="dismissAllButton" hidden>Dismiss all</button>
        <a class="button small" href="/inbox/feeds" data-ref="feedsLink" data-icon="feed">Feeds</a>
      </div>
    </header>
    <div class="choosers" data-ref="choosers" hidden>
      <select data-ref="feedSelect" aria-label="Feed"></select>
      <select data-ref="stateSelect" aria-label="Items">
        <option value="">Waiting</option>
        <option value="saved">Saved</option>
        <option value="dismissed">Dismissed</option>
        <option value="earlier">Earlier</option>
      </select>
      <select data-ref="orderSelect" aria-label="Order" title="Nearest: most like what you keep">
        <option value="newest">Newest</option>
        <option value="nearest">Nearest</option>
      </select>
    </div>
    <div class="newer"><button class="primary" data-ref="newerButton" hidden>Show new items</button></div>
    <p class="notice problem" data-ref="problem" role="alert" hidden></p>
    <div data-ref="empty"></div>
  </div>`;

/** @type {Record<string, [heading: string, advice: string]>} */
const NONE = {
  '': ['All caught up', 'New items from your feeds will wait here.'],
  saved: ['Nothing saved yet', 'Items that you save go into the library.'],
  dismissed: ['Nothing dismissed', 'Items that you dismiss can be put back from here.'],
  earlier: ['Nothing earlier', 'What a feed had published before you subscribed is kept here.'],
};

/** Only what waits can be ordered by nearness. */
const currentChoice = () => ({
  feed: param('feed'),
  state: Object.hasOwn(NONE, param('state')) ? param('state') : '',
  order: param('state') ? 'newest' : param('order') || preferences.inbox || 'newest',
});

/** @param {Params} changed */
const inboxAddress = (changed) =>
  address('/inbox', { feed: param('feed'), state: param('state'), order: param('order'), ...changed });

/** @param {View} view @param {Subscription[]} feeds */
function showFeeds(view, feeds) {
  const failing = feeds.filter(({ status }) => status === 'failing').length;
  view.feedsLink.querySelector('.lamp')?.remove();
  if (failing) view.feedsLink.append(make('span', 'lamp failed', number(failing), make('span', '', ' failing')));
  view.choosers.hidden = feeds.length === 0;
  const options = feeds.map(
    ({ title, waiting, subject_id }) => new Option(waiting ? `${title} (${number(waiting)})` : title, subject_id),
  );
  // Drawing it again would close it, if it is open.
  if (document.activeElement !== view.feedSelect) view.feedSelect.replaceChildren(new Option('All feeds', ''), ...options);
  view.feedSelect.value = param('feed');
}

/** @param {AbortSignal} signal @param {WindowedList<FeedItem>} list */
function bindShortcuts(signal, list) {
  /** @param {string} name */
  const press = (name) => () => {
    const row = list.rows.find(({ item }) => item.subject_id === list.current?.subject_id)?.element;
    const control = row?.querySelector(`[data-ref=${name}]`);
    if (control instanceof HTMLElement) control.click();
    // Nothing is decided for a row that has not been pointed at.
    else if (!row) list.move(0);
  };
  bindKeys(signal, 'Inbox', {
    j: ['Next item', () => list.move(1), 'repeats'],
    k: ['Previous item', () => list.move(-1), 'repeats'],
    o: ['Open the page', press('titleLink')],
    s: ['Save', press('saveButton')],
    d: ['Dismiss', press('dismissButton')],
  });
}

/** @param {HTMLElement} main @param {AbortSignal} signal */
export function openInbox(main, signal) {
  const view = INBOX();
  let items = new SteadyItems();
  /** @type {Subscription[] | null} */
  let feeds = null;
  /** @type {WindowedList<FeedItem>} */
  const list = new WindowedList({
    className: 'feed-items',
    rowHeight: 110,
    key: (item) => item.subject_id,
    render: (item) => itemRow(item, inboxAddress({ feed: item.feed_id }), (decision) => act(decision, item)),
  });
  const pages = new Feed((params, reading) => items.read(params, reading), list);
  const welcome = emptyState('feed', 'Follow a site', 'Its new items wait here, apart from your library, until you save or dismiss them.');
  if (may('write')) welcome.append(subscribeForm(load), link('/inbox/feeds', 'plain', 'Or import an OPML file'));

  function showState() {
    const { state } = currentChoice();
    view.amount.textContent = items.total > 0 ? count(items.total, 'item') : '';
    view.dismissAllButton.hidden = !!state || list.items.length === 0;
    view.newerButton.hidden = !items.hasNewer;
    const isEmpty = pages.isEmpty && view.problem.hidden;
    const shown = !isEmpty || !feeds ? '' : feeds.length ? emptyState('check', ...NONE[state]) : welcome;
    if (shown !== view.empty.firstChild) view.empty.replaceChildren(shown);
  }

  /** @param {Decision} decision @param {FeedItem} item */
  async function act(decision, item) {
    const [from, place] = [items, list.items.findIndex(({ subject_id }) => subject_id === item.subject_id)];
    const left = from.leave(item.subject_id, decide(decision, item));
    list.update(list.items.filter((_, index) => index !== place));
    showState();
    try {
      await left;
    } catch (error) {
      // The server may be away, so a refresh would not bring it back.
      if (from === items) list.update([...list.items.slice(0, place), item, ...list.items.slice(place)]);
      showState();
      throw error;
    }
  }

  async function readFeeds() {
    feeds = (await get('/v1/feeds', {}, signal)).items;
    showFeeds(view, feeds ?? []);
    showState();
  }

  async function load() {
    const choice = currentChoice();
    items = new SteadyItems();
    view.stateSelect.value = choice.state;
    view.orderSelect.value = choice.order;
    view.orderSelect.hidden = !!choice.state;
    scrollTo(0, 0);
    try {
      await Promise.all([pages.load(choice), readFeeds()]);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      say(view.problem, error.message);
    }
    showState();
  }

  pages.onChange = () => {
    say(view.problem, '');
    if (pages.isEmpty && items.hasNewer) load();
    else showState();
  };
  view.newerButton.onclick = load;
  view.dismissAllButton.onclick = () => dismissAll(param('feed'), items.asOf).then(refreshAll);
  for (const name of /** @type {const} */ (['feed', 'state', 'order'])) {
    const select = view[`${name}Select`];
    select.onchange = () => {
      if (name === 'order') prefer('inbox', select.value);
      // The keys are for the list again.
      main.focus({ preventScroll: true });
      navigate(inboxAddress({ [name]: select.value }));
    };
  }
  setTitle('Inbox');
  view.root.append(list.root);
  main.append(view.root);
  list.watch(signal);
  bindShortcuts(signal, list);
  whenChanged(signal, concernsFeeds, () => pages.refresh());
  whenChanged(signal, concernsFeeds, readFeeds, FEEDS_PAUSE_MS);
  addEventListener('undone', refreshAll, { signal });
  load();
  return load;
}
