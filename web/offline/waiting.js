// Entries as they will be once the waiting changes have arrived.
import { paramsOf } from '../library/filter.js';
import { due } from './delivery.js';
import { effectOf } from './effects.js';
import { matcherOf } from './match.js';

export { onQueueChange as onWaitingChange } from './queue.js';

const EXCERPT_LENGTH = 300;

/** @typedef {Effect & {made_at: string}} Timed */

/** @returns {Timed[]} */
const waitingEffects = () =>
  due().flatMap((change) => {
    const effect = !change.undone && effectOf(change);
    return effect ? { ...effect, made_at: change.made_at } : [];
  });

/** @param {Timed} save @returns {Entry} */
function entryOf({ links: [subject_id], fields, made_at }) {
  const { url = '', text, title, page_title, note = '', tags = [] } = fields;
  const [heading = '', ...rest] = (text ?? '').trim().replace(/^#+ /, '').split('\n');
  return /** @type {Entry} */ ({
    subject_id,
    kind: text ? 'note' : 'link',
    ...(text && { text_content: text, page_description: rest.join(' ').slice(0, EXCERPT_LENGTH) }),
    url,
    saved_at: made_at,
    members: [{ subject_id, url }],
    title: title || page_title || heading,
    user_title: title || null,
    tags,
    user_tags: tags,
    note,
    description: '',
    read: false,
    archived: false,
    pinned: false,
    trashed: false,
    visibility: 'private',
    status: 'new',
    progress: 0,
  });
}

/** @template {Entry} E @param {E} entry @param {Effect['fields']} fields @returns {E} */
function edited(entry, { add_tags = [], remove_tags = [], title, text, ...fields }) {
  const changed = { ...entry, ...fields };
  // Only the server renders Markdown.
  if (text) Object.assign(changed, { text_content: text, reading_html: null });
  if (title !== undefined) Object.assign(changed, { title: title || entry.title, user_title: title || null });
  if (fields.tags) changed.user_tags = changed.tags.filter((tag) => isOwn(entry, tag));
  for (const key of /** @type {const} */ (['tags', 'user_tags']))
    changed[key] = [...new Set([...changed[key], ...add_tags])].filter((tag) => !remove_tags.includes(tag));
  return changed;
}

/**
 * A tag that the entry did not have can only be the user's.
 * @param {Entry} entry @param {string} tag
 */
const isOwn = (entry, tag) => entry.user_tags.includes(tag) || !entry.tags.includes(tag);

/** @param {Effect} effect @param {Entry} entry */
const touches = ({ links }, entry) => entry.members.some(({ subject_id }) => links.includes(subject_id));

/** @template {Entry} E @param {E} entry @param {Effect[]} effects @returns {E} */
const after = (entry, effects) =>
  effects
    .filter((effect) => touches(effect, entry))
    .reduce(
      (before, { kind, fields }) => ({
        ...(kind === 'edit' || kind === 'place' ? edited(before, fields) : before),
        waiting: true,
      }),
      entry,
    );

/** The newest first. */
export function waitingSaves() {
  const effects = waitingEffects();
  return effects.flatMap((effect) => (effect.kind === 'save' ? after(entryOf(effect), effects) : [])).reverse();
}

/**
 * @param {Entry[]} entries
 * @param {import('../library/filter.js').Filter} [filter] Adds the waiting saves that fit it, and leaves out the
 * entries that no longer do.
 */
export function withWaiting(entries, filter) {
  const effects = waitingEffects();
  if (!effects.length || filter?.as_of) return entries;
  const changed = entries.map((entry) => after(entry, effects));
  if (!filter) return changed;
  const params = paramsOf(filter);
  const fits = matcherOf(params);
  // The server finds more by a word than we can, so only the view itself takes a row away.
  const inView = matcherOf({ within: params.within }) ?? (() => true);
  return [
    ...waitingSaves().filter((entry) => fits?.(entry)),
    ...changed.filter((entry, index) => inView(entry) || !inView(entries[index])),
  ];
}

/** @param {FullEntry} entry @returns {FullEntry} */
export function withWaitingChanges(entry) {
  const effects = waitingEffects();
  const annotations = new Map(entry.annotations.map((annotation) => [annotation.subject_id, annotation]));
  for (const effect of effects) {
    const { kind, annotation: subject_id = '', fields, made_at } = effect;
    if (kind === 'unannotate') annotations.delete(subject_id);
    if (kind !== 'annotate' || !touches(effect, entry)) continue;
    const before = annotations.get(subject_id) ?? { subject_id, quote: '', note: '', created_at: made_at };
    annotations.set(subject_id, Object.assign({ ...before, ...fields }, { waiting: true }));
  }
  return { ...after(entry, effects), annotations: [...annotations.values()] };
}
