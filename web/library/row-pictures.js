// A row's icon and thumbnail. Their boxes have a fixed size, so a row is as tall before they load as after.
import { make } from '../core/dom.js';
import { fileAddress } from '../core/pictures.js';

/** @param {string} className @param {string} sha256 @param {(image: HTMLElement) => void} onFailure */
function smallPicture(className, sha256, onFailure) {
  const image = make('img', className);
  return Object.assign(image, {
    alt: '',
    loading: 'lazy',
    decoding: 'async',
    fetchPriority: 'low',
    draggable: false,
    onerror: () => onFailure(image),
    src: fileAddress(sha256),
  });
}

/** @param {HTMLElement} row @param {HTMLElement} initial Gives way to the icon. @param {Entry} entry */
export function addRowPictures(row, initial, { icon, thumbnail }) {
  const before = [...initial.childNodes];
  if (icon) initial.replaceChildren(smallPicture('site-icon', icon, () => initial.replaceChildren(...before)));
  if (thumbnail) row.append(smallPicture('thumbnail', thumbnail, (image) => (image.style.visibility = 'hidden')));
}
