// Fills the places that the reading copy leaves for pictures, from the server's own files. No other site is asked.
import { send } from '../core/api.js';
import { button, make, pointOutside, webAddress } from '../core/dom.js';
import { count, moment } from '../core/format.js';
import { fileAddress, picturesOf } from '../core/pictures.js';
import { isAway } from '../core/reach.js';
import { param } from '../core/router.js';
import { keptArticle } from '../offline/articles.js';
import { notice } from './notices.js';

// One that is no larger only counted the site's visitors.
const LARGEST_BEACON = 2;

/** The style sheet shows the text, so that it is no part of what highlights quote.
 * @param {HTMLElement} place @param {string} state @param {string} [reason] */
function standIn(place, state, reason) {
  const url = !place.closest('a') && webAddress(place.dataset.address ?? '');
  const label = make(url ? 'a' : 'span', 'unloaded');
  if (url) pointOutside(label, url.href);
  label.dataset.label = `Picture ${state}${place.dataset.alt ? `: ${place.dataset.alt}` : ''}${reason ? ` (${reason})` : ''}`;
  return label;
}

/** @param {HTMLElement} place @param {StoredFile} file @param {string} id Of the entry. */
function picture(place, { sha256, width, height }, id) {
  // With its size given, the text does not move when it comes.
  const image = Object.assign(make('img', ''), { width, height, alt: place.dataset.alt, loading: 'lazy' });
  const giveUp = () => image.replaceWith(standIn(place, 'not available'));
  const showKept = async () => {
    const kept = (await keptArticle(id))?.kept_pictures?.[sha256];
    if (!kept) return image.src ? giveUp() : (image.src = fileAddress(sha256));
    Object.assign(image, { loading: 'eager', onerror: giveUp, src: URL.createObjectURL(kept) });
    image.onload = () => URL.revokeObjectURL(image.src);
  };
  image.onerror = showKept;
  if (isAway()) showKept();
  else image.src = fileAddress(sha256);
  return image;
}

/**
 * @param {FullEntry} entry
 * @param {number} missing
 * @param {boolean} tried Whether all of those were.
 */
function aboutMissing(entry, missing, tried) {
  const waiting = entry.pending.find(({ task }) => task === 'pictures');
  const keep = () => send('POST', '/v1/redo', { task: 'pictures', subject_ids: [entry.subject_id] });
  // The task serves only the version that shows in the library.
  const offer = entry.trashed || param('version') ? '' : button(tried ? 'Retry' : 'Keep pictures', keep, 'small writes apart');
  const pictures = count(missing, 'picture');
  if (waiting?.reason && waiting.due_at)
    return notice('clock', `${pictures} will be tried again at ${moment(waiting.due_at)}.`, null, ...(offer ? [offer] : []));
  // Each place says that it is yet to come. A notice that went again in a moment would move the text.
  if (waiting) return '';
  const heading = tried ? `${pictures} could not be kept.` : `${pictures} ${missing === 1 ? 'is' : 'are'} not kept.`;
  return notice('image', heading, null, ...(offer ? [offer] : []));
}

/**
 * Changes only the places whose state has, so that a selection lasts.
 * @param {HTMLElement} copy
 * @param {FullEntry} entry
 * @returns {HTMLElement | string} What to say above the text.
 */
export function showPictures(copy, entry) {
  const files = picturesOf(entry);
  const reasons = new Map(entry.missed_pictures?.map(({ url, reason }) => [url, reason]));
  const coming = entry.pending.some(({ task }) => task === 'pictures');
  /** @type {Set<string>} */
  const missing = new Set();
  for (const place of /** @type {NodeListOf<HTMLElement>} */ (copy.querySelectorAll('.picture'))) {
    const address = place.dataset.address ?? '';
    const file = files.get(address);
    const reason = coming ? '' : reasons.get(address);
    const state = coming ? 'yet to come' : 'not kept';
    const shown = file?.sha256 ?? state + reason;
    if (!file) missing.add(address);
    if (place.dataset.shown === shown) continue;
    place.dataset.shown = shown;
    place.hidden = !!file && Math.max(file.width, file.height) <= LARGEST_BEACON;
    place.replaceChildren(file ? picture(place, file, entry.subject_id) : standIn(place, state, reason));
  }
  return missing.size && entry.kind === 'link' ? aboutMissing(entry, missing.size, [...missing].every((address) => reasons.has(address))) : '';
}
