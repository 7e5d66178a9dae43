// Saving and dismissing items, and the undoing of anything that was done to feeds.
import { send, undoChange } from '../core/api.js';
import { count } from '../core/format.js';
import { toast } from '../parts/toast.js';

const DONE = { save: 'Saved', dismiss: 'Dismissed', restore: 'Back in the inbox' };

/** @param {Receipt | null} receipt */
export const undo = async (receipt) => receipt?.correlation_id && undoChange(receipt.correlation_id);

/**
 * Undo is offered before the server has answered, or a quick `z` would take back the item before.
 * @param {Decision} decision
 * @param {FeedItem} item
 */
export function decide(decision, item) {
  const made = send('POST', `/v1/inbox/${decision}`, { items: [item.subject_id] });
  const shown = toast(`${DONE[decision]}: ${item.title || item.url}`, { undo: () => made.then(undo, () => {}) });
  shown.classList.add('one-line');
  return made;
}

/** @param {string} feed All feeds, if it is empty. @param {string | null} as_of What was found later stays. */
export async function dismissAll(feed, as_of) {
  /** @type {Receipt & {items: number}} */
  const receipt = await send('POST', '/v1/inbox/dismiss', { all: true, feed: feed || undefined, as_of: as_of ?? undefined });
  if (receipt.items) toast(`Dismissed ${count(receipt.items, 'item')}`, { undo: () => undo(receipt) });
}
