// Changes to links. Each is announced at once, so that the screens need not wait for the log to tell of it.
import { get, getAll, pathOf, send } from '../core/api.js';
import { count } from '../core/format.js';
import { toast } from '../parts/toast.js';

const IDS_AT_ONCE = 1000;

/**
 * @typedef {{ids: string[] | null, changes: Changes}} Change `ids` is null for all that a search
 * found.
 */

const announcements = new EventTarget();

/** @param {string[] | null} ids @param {Changes} changes */
const announce = (ids, changes) =>
  announcements.dispatchEvent(new CustomEvent('change', { detail: { ids, changes } }));

/** @param {AbortSignal | undefined} signal @param {(change: Change) => unknown} listener */
export function onLinksChanged(signal, listener) {
  announcements.addEventListener('change', (event) => listener(/** @type {CustomEvent} */ (event).detail), {
    signal,
  });
}

/** @param {Entry} entry @param {object} changes */
export async function edit({ subject_id }, changes) {
  const answer = await send('PATCH', pathOf('links', subject_id), changes);
  // While the database is behind, the answer is only a receipt.
  const { text_content, reading_html, ...entry } = answer.url ? answer : changes;
  announce([subject_id], entry);
}

/** @param {Entry} entry @param {'read' | 'pinned' | 'archived'} flag */
export async function toggle(entry, flag) {
  await edit(entry, { [flag]: !entry[flag] });
  if (flag === 'archived' && !entry.archived)
    toast('Archived', { undo: () => edit(entry, { archived: false }) });
}

/** @param {Chosen} chosen @param {'edit' | 'trash' | 'restore'} action @param {object} [changes] */
async function changeMany(chosen, action, changes) {
  /** @type {{links: number, correlation_id: string}} */
  const answer = await send('POST', '/v1/links/bulk', { ...chosen, action, changes });
  announce('subject_ids' in chosen ? chosen.subject_ids : null, changes ?? { trashed: action === 'trash' });
  return answer;
}

/** @param {Chosen} chosen @param {object} changes */
export async function editMany(chosen, changes) {
  toast(`Changed ${count((await changeMany(chosen, 'edit', changes)).links, 'link')}`);
}

/** @param {Chosen} chosen */
export async function restore(chosen) {
  toast(`Restored ${count((await changeMany(chosen, 'restore')).links, 'link')}`);
}

/**
 * The same search would also find what was in the trash before, so ask the log.
 * @param {string} correlation_id
 * @param {number} links
 */
async function restoreTrashedBy(correlation_id, links) {
  toast('Restoring…');
  while ((await get(pathOf('progress', correlation_id))).requested < links)
    await new Promise((resolve) => setTimeout(resolve, 500));
  const ids = (await getAll('/v1/events', { correlation_id, brief: true })).map((event) => event.subject_id);
  for (let done = 0; done < ids.length; done += IDS_AT_ONCE)
    await changeMany({ subject_ids: ids.slice(done, done + IDS_AT_ONCE) }, 'restore');
  toast(`Restored ${count(links, 'link')}`);
}

/** @param {Chosen} chosen */
export async function trash(chosen) {
  const { links, correlation_id } = await changeMany(chosen, 'trash');
  const undo = () => ('q' in chosen ? restoreTrashedBy(correlation_id, links) : restore(chosen));
  toast(`Moved ${count(links, 'link')} to the trash`, { undo });
}

/** @param {Entry} entry */
export const trashOrRestore = (entry) =>
  (entry.trashed ? restore : trash)({ subject_ids: [entry.subject_id] });

/** @param {Entry} entry */
export async function fetchAgain({ subject_id }, task = 'fetch') {
  await send('POST', '/v1/redo', { task, subject_ids: [subject_id] });
  toast(task === 'fetch' ? 'Fetching the page again' : 'Summarising the page again');
}
