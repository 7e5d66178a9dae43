// Changes to links. Each is announced at once, so that the screens need not wait for the log to tell of it.
import { ApiError, pathOf, send } from '../core/api.js';
import { change } from '../core/changes.js';
import { count } from '../core/format.js';
import { toast } from '../parts/toast.js';

const IDS_AT_ONCE = 1000;
const COUNT_DIFFERS = 422;

/**
 * @typedef {{ids: string[] | null, changes: Changes}} Change `ids` is null for all that a search
 * found.
 */

/** @typedef {import('../core/changes.js').Made} Made */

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

addEventListener('undone', () => announce([], {}));

/** @param {string} text @param {Made[]} steps What one action of the user's took. */
function offerUndo(text, steps) {
  toast(steps.some((step) => step.waiting) ? `${text}: waiting for the server` : text, {
    undo: () => Promise.all(steps.map((step) => step.undo())),
  });
}

/** @type {Map<string, Promise<void>>} */
const underWay = new Map();

/**
 * An impatient second press would be a change of its own, and undoing that would leave the first.
 * @param {unknown[]} what
 * @param {() => Promise<void>} act
 */
function once(what, act) {
  const key = JSON.stringify(what);
  const acting = underWay.get(key) ?? act().finally(() => underWay.delete(key));
  underWay.set(key, acting);
  return acting;
}

/** @type {Record<string, [off: string, on: string]>} */
const FLAG_NEWS = {
  read: ['Marked as unread', 'Marked as read'],
  pinned: ['Unpinned', 'Pinned'],
  archived: ['Taken out of the archive', 'Archived'],
};

/** @param {Entry} entry @param {object} changes */
export const edit = ({ subject_id }, changes) =>
  once([subject_id, changes], async () => {
    const made = await change('PATCH', pathOf('links', subject_id), changes);
    // While the database is behind, the answer is only a receipt.
    const { text_content, reading_html, ...entry } = made.answer?.url ? made.answer : changes;
    announce([subject_id], entry);
    const [[field, value]] = Object.entries(changes);
    offerUndo(FLAG_NEWS[field]?.[Number(value)] ?? 'Changed', [made]);
  });

/** @param {Entry} entry @param {'read' | 'pinned' | 'archived'} flag */
export const toggle = (entry, flag) => edit(entry, { [flag]: !entry[flag] });

/** @param {Chosen} chosen @returns {Chosen[]} */
function batchesOf(chosen) {
  if ('q' in chosen) return [chosen];
  return Array.from({ length: Math.ceil(chosen.subject_ids.length / IDS_AT_ONCE) }, (_, index) => ({
    subject_ids: chosen.subject_ids.slice(index * IDS_AT_ONCE, (index + 1) * IDS_AT_ONCE),
  }));
}

/**
 * @param {Chosen} chosen
 * @param {{action: 'edit' | 'trash' | 'restore', changes?: Changes}} request
 * @param {(links: string) => string} news
 */
const changeMany = (chosen, request, news) =>
  once([chosen, request], async () => {
    const steps = [];
    let links = 0;
    try {
      for (const batch of batchesOf(chosen)) {
        const made = await change('POST', '/v1/links/bulk', { ...batch, ...request });
        steps.push(made);
        links += made.answer?.links ?? ('q' in batch ? batch.expect : batch.subject_ids.length);
        const changes = request.changes ?? { trashed: request.action === 'trash' };
        announce('q' in batch ? null : batch.subject_ids, changes);
      }
    } catch (error) {
      if (!(error instanceof ApiError && 'q' in chosen && error.status === COUNT_DIFFERS)) throw error;
      announce([], {});
      throw new ApiError('The list has changed, so nothing was done. Check what is selected.', error.status);
    } finally {
      if (steps.length > 0) offerUndo(news(count(links, 'link')), steps);
    }
  });

/** @param {Chosen} chosen @param {Changes} changes */
export const editMany = (chosen, changes) =>
  changeMany(chosen, { action: 'edit', changes }, (links) => `Changed ${links}`);

/** @param {Chosen} chosen */
export const restore = (chosen) => changeMany(chosen, { action: 'restore' }, (links) => `Restored ${links}`);

/** @param {Chosen} chosen */
export const trash = (chosen) =>
  changeMany(chosen, { action: 'trash' }, (links) => `Moved ${links} to the trash`);

/** @param {Entry} entry */
export const trashOrRestore = (entry) =>
  (entry.trashed ? restore : trash)({ subject_ids: [entry.subject_id] });

/** @param {Entry} entry */
export async function fetchAgain({ subject_id }, task = 'fetch') {
  await send('POST', '/v1/redo', { task, subject_ids: [subject_id] });
  toast(task === 'fetch' ? 'Fetching the page again' : 'Summarising the page again');
}
