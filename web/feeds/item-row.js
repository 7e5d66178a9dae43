import { link, make, pointOutside, say, template } from '../core/dom.js';
import { icon } from '../core/icons.js';
import { may } from '../core/session.js';
import { readerAddress } from '../library/describe.js';
import { age } from '../parts/age.js';
import { onSwipe } from './swipe.js';

const ROW = template`
  <li class="feed-item">
    <div class="face">
      <div class="body">
        <h2><a class="lead" data-ref="titleLink" dir="auto"></a></h2>
        <p class="meta" data-ref="meta"><a class="source" data-ref="feedLink" dir="auto"></a></p>
        <p class="summary" data-ref="summary" dir="auto"></p>
        <p class="hint like" data-ref="likeness"></p>
      </div>
      <div class="decide writes">
        <button data-ref="saveButton" data-icon="library"><span>Save</span></button>
        <button class="quiet" data-ref="dismissButton" data-icon="close"><span>Dismiss</span></button>
        <button class="quiet" data-ref="restoreButton" data-icon="restore"><span>Put back</span></button>
      </div>
    </div>
  </li>`;

/** @type {Record<FeedItem['state'], Decision[]>} */
const DECISIONS = { waiting: ['save', 'dismiss'], dismissed: ['save', 'restore'], earlier: ['save', 'restore'], saved: [] };

/**
 * @param {FeedItem} item
 * @param {string} feedAddress Lists the items of its feed.
 * @param {(decision: Decision) => unknown} onDecision
 */
export function itemRow(item, feedAddress, onDecision) {
  const view = ROW();
  view.titleLink.textContent = item.title || item.url;
  pointOutside(view.titleLink, item.url);
  Object.assign(view.feedLink, { href: feedAddress, textContent: item.feed_title });
  view.meta.append(make('span', '', '· ', age(item.published ?? item.found_at)));
  if (item.in_library) view.meta.append(link(readerAddress(item.link_id, ''), 'badge', icon('check'), 'In your library'));
  say(view.summary, item.summary);
  say(view.likeness, item.near && !item.in_library ? `Like “${item.near.title}”` : '');

  /** @param {Decision} decision */
  const offer = (decision) =>
    may('write') && DECISIONS[item.state].includes(decision) ? () => onDecision(decision) : undefined;
  for (const decision of /** @type {const} */ (['save', 'dismiss', 'restore'])) {
    const button = view[`${decision}Button`];
    button.ariaLabel = `${button.textContent}: ${view.titleLink.textContent}`;
    button.onclick = offer(decision) ?? null;
    if (!button.onclick) button.remove();
  }
  onSwipe(view.root, { right: offer('save'), left: offer('dismiss') });
  return view.root;
}
