// How a queued change is spoken of.
import { count } from '../core/format.js';
import { effectOf } from './effects.js';

/** @type {Record<string, [off: string, on: string]>} */
const FLAGS = {
  archived: ['Unarchive', 'Archive'],
  pinned: ['Unpin', 'Pin'],
  read: ['Mark as unread', 'Mark as read'],
  trashed: ['Restore', 'Trash'],
};

/** @type {Record<string, string>} */
const LABELS = {
  title: 'Title',
  text: 'Text',
  quote: 'Quote',
  note: 'Note',
  description: 'Description',
  tags: 'Tags',
  add_tags: 'Add tags',
  remove_tags: 'Remove tags',
  visibility: 'Visibility',
};

/** @param {Effect} effect */
function verbOf({ kind, fields }) {
  const [only, ...others] = Object.keys(fields);
  if (kind === 'edit') return only in FLAGS && !others.length ? FLAGS[only][Number(fields[only])] : 'Edit';
  if (kind === 'annotate') return fields.quote ? 'Highlight' : 'Note';
  if (kind === 'place') return `Read to ${Math.round(100 * fields.progress)}%`;
  return kind === 'save' ? 'Save' : 'Remove a highlight or note';
}

/** @param {Queued} change @returns {{heading: string, texts: string[]}} `texts` has all that the user typed. */
export function describe(change) {
  const effect = /** @type {Effect} */ (effectOf(change));
  const { fields, links } = effect;
  const subject = fields.url ?? change.title ?? (fields.text && 'a note') ?? count(links.length || 1, 'link');
  const texts = Object.entries(LABELS).flatMap(([name, label]) =>
    fields[name]?.length ? `${label}: ${[fields[name]].flat().join(', ')}` : [],
  );
  return { heading: `${verbOf(effect)}: ${subject}`, texts };
}
