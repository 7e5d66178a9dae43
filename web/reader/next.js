// "Next unread" goes down the Unread list, past what has been opened already.
import { get } from '../core/api.js';
import { navigate } from '../core/router.js';
import { readerAddress } from '../library/describe.js';
import { currentFilter, paramsOf } from '../library/filter.js';
import { toast } from '../parts/toast.js';

const MOST_AT_ONCE = 1000;

/** @type {Set<string>} */
const passed = new Set();

/**
 * Takes this article's place in the history, so that Back still leads to the list.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function openNextUnread(id, signal) {
  passed.add(id);
  const unread = paramsOf({ ...currentFilter(), view: 'unread' });
  /** @type {Page<Entry>} */
  const { items } = await get('/v1/links', { ...unread, limit: Math.min(passed.size + 1, MOST_AT_ONCE) }, signal);
  const others = items.map(({ subject_id }) => subject_id).filter((other) => other !== id);
  if (others.length === 0) return toast('Nothing else is unread');
  if (others.every((other) => passed.has(other))) passed.clear();
  return navigate(readerAddress(others.find((other) => !passed.has(other)) ?? ''), { replace: true });
}
