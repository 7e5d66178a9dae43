// How an entry is spoken of, in the library and in the reader.
import { address } from '../core/api.js';
import { link, webAddress } from '../core/dom.js';
import { moment } from '../core/format.js';
import { addressToggling } from './filter.js';
import { isOwn } from './own.js';

const WORDS_PER_MINUTE = 230;

/** @param {{url: string}} entry */
export const hostOf = (entry) => webAddress(entry.url)?.hostname.replace(/^www\./, '') ?? '';

/** @param {Entry} entry */
export function titleOf(entry) {
  const url = webAddress(entry.url);
  return entry.title || (url ? hostOf(entry) + url.pathname.replace(/\/$/, '') + url.search : entry.url);
}

/** @param {Entry} entry */
export const readingTime = ({ kind, word_count }) =>
  word_count && (kind !== 'note' || word_count > WORDS_PER_MINUTE) ? `${Math.ceil(word_count / WORDS_PER_MINUTE)} min read` : '';

/**
 * A save that has not reached the server has no page in the reader, and no search counts it.
 * @param {Entry} entry
 */
export const isUnsent = ({ subject_id }) => subject_id.startsWith('waiting:');

/** @param {string} id */
export const readerAddress = (id, as_of = '') =>
  address(`/read/${encodeURIComponent(id).replace('%3A', ':')}`, { as_of });

/**
 * What went wrong with the last fetch, in a word or two, or ''.
 * @param {Entry} entry
 */
export function troubleOf(entry) {
  const { outcome, retry_at } = entry;
  if (isOwn(entry)) return '';
  if (outcome === 'blocked') return 'Blocked';
  if (outcome === 'gone') return 'Gone';
  return outcome === 'failed' || retry_at ? 'Not fetched' : '';
}

/** @param {Entry} entry */
export const nextAttempt = ({ retry_at }) => (retry_at ? `It will be tried again on ${moment(retry_at)}.` : '');

/**
 * The user's own stand out from the machine's.
 * @param {Entry} entry
 */
export const tagLinks = (entry) =>
  entry.tags.map((tag) => link(addressToggling(tag), entry.user_tags.includes(tag) ? 'tag own' : 'tag', tag));
