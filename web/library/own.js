// Notes and uploaded files: how they are spoken of, where a link has its site.
import { pointOutside } from '../core/dom.js';
import { dotted, size } from '../core/format.js';

/** @param {Entry} entry */
export const isOwn = ({ kind }) => kind === 'note' || kind === 'file';

/** @param {Entry} entry */
export const isPicture = ({ kind, media_type }) => kind === 'file' && !!media_type?.startsWith('image/');

/** @param {Entry} entry */
export const glyphOf = (entry) => (entry.kind === 'note' ? 'note' : isPicture(entry) ? 'image' : 'file');

/** @param {Entry} entry */
export const fileAddress = ({ url_norm }) => `/v1/files/${url_norm.split(':').pop()}`;

/**
 * Such as "Note" or "PDF · 1.2 MB".
 * @param {Entry} entry
 */
export function labelOf({ kind, file_name, file_size }) {
  if (kind === 'note') return 'Note';
  return dotted(file_name?.match(/.\.(\w{1,5})$/)?.[1].toUpperCase() ?? 'File', size(file_size));
}

/**
 * Leads to a link's page or to a file. A note has no other place.
 * @param {HTMLElement} anchor
 * @param {Entry} entry
 */
export function pointAtOriginal(anchor, entry) {
  if (entry.kind === 'file') Object.assign(anchor, { href: fileAddress(entry), target: '_blank' });
  else if (entry.kind === 'note') anchor.removeAttribute('title');
  else pointOutside(anchor, entry.url);
}
