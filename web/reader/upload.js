// An uploaded file, above whatever text it has.
import { link, make } from '../core/dom.js';
import { size } from '../core/format.js';
import { fileAddress, isPicture } from '../library/own.js';
import { notice } from './notices.js';

/** @param {FullEntry} entry @returns {HTMLElement[]} */
export function uploadOf(entry) {
  if (entry.kind !== 'file') return [];
  const src = fileAddress(entry);
  const name = entry.file_name ?? '';
  const open = Object.assign(link(src, '', 'Open'), { target: '_blank' });
  const download = Object.assign(link(src, '', 'Download'), { download: name });
  const about = notice('file', name, size(entry.file_size), make('div', 'buttons apart', open, download));
  if (!isPicture(entry)) return [about];
  // Not every browser draws every format.
  const picture = Object.assign(make('img', 'uploaded'), { src, alt: entry.title, onerror: () => picture.remove() });
  return [picture, about];
}
