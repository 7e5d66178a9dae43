// The feeds that you follow, those that fail first.
import { address, get } from '../core/api.js';
import { button, make, pointOutside, say, template } from '../core/dom.js';
import { ago, count, dotted, moment, number } from '../core/format.js';
import { refreshAll, whenChanged } from '../core/live.js';
import { setTitle } from '../core/router.js';
import { emptyState } from '../parts/empty.js';
import { WindowedList } from '../parts/windowed-list.js';
import { opmlControls } from './opml.js';
import { showSettings } from './settings.js';
import { checkNow, subscribeForm } from './subscribe.js';
import { concernsFeeds } from './waiting.js';

const FEWEST_TO_FILTER = 12;

const SCREEN = template`
  <div class="page feeds">
    <header data-ref="header">
      <a class="icon" href="/inbox" data-icon="back" title="Back to the inbox"></a>
      <h1>Feeds</h1>
      <span class="hint" data-ref="amount"></span>
    </header>
    <div class="box" data-ref="finder" data-icon="search" hidden>
      <input type="search" data-ref="findInput" aria-label="Find a feed" placeholder="Find a feed" autocapitalize="none">
    </div>
    <div data-ref="empty"></div>
  </div>`;

const ROW = template`
  <li class="subscription">
    <div class="body">
      <h2><a class="lead" data-ref="titleLink" dir="auto"></a></h2>
      <p class="meta"><a class="source" data-ref="siteLink"></a><span data-ref="state"></span></p>
      <p class="problem" data-ref="problem"></p>
      <p class="tags" data-ref="tags"></p>
    </div>
    <small class="waiting" data-ref="waiting" title="Waiting in the inbox"></small>
    <button class="icon writes" data-ref="settingsButton" data-icon="settings" title="Settings"></button>
  </li>`;

/** @param {Subscription} feed */
function describeFailure({ problem, failing_since, retry_at }) {
  const since = failing_since ? ` since ${moment(failing_since)}` : '';
  const next = retry_at ? `Next try: ${moment(retry_at)}. ` : '';
  return problem && `Failing${since}: ${problem.replace(/\.$/, '')}. ${next}`;
}

/** @param {Subscription} feed */
function subscriptionRow(feed) {
  const view = ROW();
  Object.assign(view.titleLink, { textContent: feed.title, href: address('/inbox', { feed: feed.subject_id }) });
  view.siteLink.textContent = feed.host;
  pointOutside(view.siteLink, feed.site_url);
  const news = feed.status === 'new' ? 'not read yet' : feed.last_item_at && `last item ${ago(feed.last_item_at)}`;
  say(view.state, (news || feed.save ? '· ' : '') + dotted(news, feed.save && 'saves all'));
  say(view.problem, describeFailure(feed));
  view.problem.append(button('Try now', () => checkNow(feed), 'plain writes'));
  view.tags.append(...feed.tags.map((tag) => make('span', 'tag own', tag)));
  view.waiting.textContent = feed.waiting ? number(feed.waiting) : '';
  view.settingsButton.ariaLabel = `Settings of ${feed.title}`;
  view.settingsButton.onclick = () => showSettings(feed);
  return view.root;
}

/** @param {HTMLElement} main @param {AbortSignal} signal */
export async function openSubscriptions(main, signal) {
  const view = SCREEN();
  /** @type {Subscription[]} */
  let feeds = [];
  /** @type {WindowedList<Subscription>} */
  const list = new WindowedList({ className: 'subscriptions', rowHeight: 70, key: (feed) => feed.subject_id, render: subscriptionRow });

  function show() {
    const sought = view.findInput.value.trim().toLowerCase();
    const found = feeds.filter(({ title, host, tags }) => [title, host, ...tags].join(' ').toLowerCase().includes(sought));
    view.amount.textContent = feeds.length ? count(feeds.length, 'feed') : '';
    view.finder.hidden = feeds.length < FEWEST_TO_FILTER && !sought;
    const none = sought
      ? emptyState('search', 'No feed matches', 'Try a part of its name, its site or a tag.')
      : emptyState('feed', 'No feeds yet', 'Give the address of a site, and its feed will be found.');
    view.empty.replaceChildren(found.length ? '' : none);
    list.update(found);
  }

  function showAll() {
    view.findInput.value = '';
    show();
  }

  async function refresh() {
    feeds = (await get('/v1/feeds', {}, signal)).items;
    feeds.sort((a, b) => Number(b.status === 'failing') - Number(a.status === 'failing'));
    show();
  }

  setTitle('Feeds');
  view.findInput.oninput = show;
  view.header.after(subscribeForm(showAll), opmlControls());
  view.root.append(list.root);
  main.append(view.root);
  list.watch(signal);
  addEventListener('undone', refreshAll, { signal });
  await refresh();
  whenChanged(signal, concernsFeeds, refresh);
}
