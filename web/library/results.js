// What the library lists: entries, and in a forgiving search whatever else was found among them.
import { get, pathOf } from '../core/api.js';
import { withWaiting } from '../offline/waiting.js';
import { isUnsent } from './describe.js';
import { isForgiving } from './filter.js';

/** @param {Result} result @returns {result is Entry} */
export const isEntry = (result) => result.kind === 'link' || result.kind === 'note' || result.kind === 'file' || !result.kind;

/** @param {Result} result */
export const isNear = (result) => result.exact === false;

/**
 * Whether the exact search counts it. Nothing else can be selected.
 * @param {Result} result
 */
export const isCounted = (result) => isEntry(result) && !isNear(result) && !isUnsent(result);

/**
 * Several events may be of one subject.
 * @param {Result} result
 */
export const keyOf = (result) => (result.kind === 'event' ? result.event_id : result.subject_id);

/**
 * @param {import('./filter.js').Filter} filter
 * @param {Params} params Those of the filter, and of the page.
 * @param {AbortSignal} signal
 * @returns {Promise<Results>}
 */
export async function readResults(filter, { link: id, ...params }, signal) {
  if (id) return { items: withWaiting([await get(pathOf('links', String(id)), {}, signal)]), next: null };
  /** @type {Results} */
  const page = await get(isForgiving(filter) ? '/v1/search' : '/v1/links', params, signal);
  const entries = withWaiting(page.items.filter(isEntry), filter);
  const byId = new Map(entries.map((entry) => [entry.subject_id, entry]));
  const found = page.items.flatMap((result) => (isEntry(result) ? (byId.get(result.subject_id) ?? []) : result));
  // The saves that wait belong at the top.
  return { ...page, items: [...(params.cursor ? [] : entries.filter(isUnsent)), ...found] };
}
