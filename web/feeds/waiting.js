// The ways into the inbox, with the number of items that wait there.
import { get } from '../core/api.js';
import { link, make, markCurrent } from '../core/dom.js';
import { number } from '../core/format.js';
import { icon } from '../core/icons.js';
import { whenChanged } from '../core/live.js';

/** @param {LogEvent} event */
export const concernsFeeds = ({ subject_id }) => /^(feed|item):/.test(subject_id);

/** One for the sidebar; and one for a phone's top bar, which shows only while something waits. */
export function inboxLinks() {
  const counts = [make('small', 'waiting'), make('small', 'waiting')];
  const inSidebar = link('/inbox', '', icon('inbox'), 'Inbox', counts[0]);
  const inTopbar = link('/inbox', 'button quiet apart', icon('inbox'), counts[1]);
  inTopbar.hidden = true;
  addEventListener('navigated', () => markCurrent(inSidebar, location.pathname.startsWith('/inbox')));
  whenChanged(null, concernsFeeds, async () => {
    /** @type {ItemPage} */
    const { total } = await get('/v1/inbox', { limit: 1 });
    for (const count of counts) count.textContent = total ? number(total) : '';
    inTopbar.ariaLabel = `Inbox, ${number(total)} waiting`;
    inTopbar.hidden = !total;
  });
  return { inSidebar, inTopbar };
}
