// What the user listened to, newest first.
import { address } from '../../core/api.js';
import { link, make, template } from '../../core/dom.js';
import { clock, dateOf, day, instantOf } from '../../core/format.js';
import { icon } from '../../core/icons.js';
import { about, whenChanged } from '../../core/live.js';
import { may } from '../../core/session.js';
import { emptyState } from '../../parts/empty.js';
import { Feed } from '../../parts/feed.js';
import { askToForgetSpan } from '../../parts/forget-span.js';
import { WindowedList } from '../../parts/windowed-list.js';
import { bindFilters } from '../filters.js';
import { listenImport } from './import.js';

const SCREEN = '/timeline/listens';

const PANEL = template`
  <div class="music">
    <form class="filters" data-ref="filterForm">
      <label>Artist <input name="artist" type="search" placeholder="Any"></label>
      <label>Day <input name="on" type="date" min="1970-01-01"></label>
    </form>
    <p class="buttons writes" data-ref="buttons">
      <button class="small" data-ref="importButton" data-icon="upload">Import from ListenBrainz</button>
      <button class="small" data-ref="forgetButton" data-icon="trash">Forget…</button>
    </p>
    <div data-ref="empty"></div>
  </div>`;

/**
 * @typedef {object} Listen
 * @property {string} subject_id
 * @property {string} occurred_at
 * @property {string} artist
 * @property {string} track
 * @property {string | null} release
 */

/** @param {HTMLElement} element */
const inOwnDirection = (element) => Object.assign(element, { dir: 'auto' });

/** @param {Listen} listen */
function listenRow({ subject_id, occurred_at, artist, track, release }) {
  const credit = make('p', 'hint', link(address(SCREEN, { artist }), '', artist), release ? ` · ${release}` : '');
  const names = make(
    'div',
    '',
    inOwnDirection(make('p', '', link(address(SCREEN, { only: subject_id }), '', track))),
    inOwnDirection(credit),
  );
  const when = link(
    address('/timeline/days', { date: dateOf(occurred_at) }),
    'hint',
    make('span', '', clock(occurred_at)),
    make('span', '', day(occurred_at)),
  );
  return make('li', 'listen', icon('music'), names, when);
}

/** @param {boolean} isFiltered */
const emptiness = (isFiltered) =>
  isFiltered
    ? emptyState('music', 'No such listens', 'An artist is found by the whole name. Search finds parts of one.')
    : emptyState(
        'music',
        'No music yet',
        'Give your player or scrobbler a token that may save, and this as its ListenBrainz server: ',
        make('code', '', `${location.origin}/listenbrainz/`),
        '. Navidrome wants 1/ after that, and Web Scrobbler 1/submit-listens.',
      );

/** @type {OpenScreen} */
export function openListens(panel, signal) {
  const view = PANEL();
  const list = new WindowedList({
    className: 'rows',
    rowHeight: 60,
    key: (/** @type {Listen} */ listen) => listen.subject_id + listen.occurred_at,
    render: listenRow,
  });
  const feed = new Feed('/v1/listens', list);
  let isFiltered = false;
  feed.onChange = () => view.empty.replaceChildren(feed.isEmpty ? emptiness(isFiltered) : '');
  view.buttons.after(listenImport(view.importButton, () => feed.refresh()));
  panel.append(view.root, list.root);
  list.watch(signal);
  whenChanged(signal, about('music', 'span'), () => feed.refresh(), 1000);
  return bindFilters(view.filterForm, ({ artist, on, only }) => {
    isFiltered = !!(artist || on || only);
    const [since, until] = [instantOf(on, 'start'), instantOf(on, 'end')];
    view.forgetButton.hidden = !!artist || !may('own');
    view.forgetButton.onclick = () =>
      askToForgetSpan({
        of: only || 'listens',
        name: only ? 'listens of this track' : 'listens',
        ...(on && { since: new Date(since), until: new Date(Date.parse(until) + 1) }),
      });
    return feed.load({ artist, subject_id: only, since, until });
  });
}
