// All the tags, the most used first. They are read once and kept current, so suggestions need no request.
import { get } from '../core/api.js';
import { make } from '../core/dom.js';
import { whenChanged } from '../core/live.js';
import { isAway } from '../core/reach.js';

const SUGGESTIONS = 8;

/** @type {Tag[]} */
let tags = [];
const changes = new EventTarget();
let lists = 0;

/** @param {string} text */
const fold = (text) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

export async function readVocabulary() {
  /** @type {Page<Tag>} */
  const page = await get('/v1/tags');
  tags = page.items;
  changes.dispatchEvent(new Event('change'));
}

/**
 * The list can be long, so the commonest events that leave it as it is are passed over.
 * @param {LogEvent} event
 */
function mayChangeTags({ subject, event_type, payload }) {
  if (event_type === 'link.edited') return 'add_tags' in payload || 'remove_tags' in payload;
  return (
    ['tag', 'tags'].includes(subject) || (subject === 'link' && !['content.fetched', 'work.deferred', 'link.progressed'].includes(event_type))
  );
}

/** The first reading comes when the live updates open. */
export function startVocabulary() {
  whenChanged(null, mayChangeTags, readVocabulary, 1000);
  if (isAway()) readVocabulary();
}

/**
 * Calls `listener` now, and after each change.
 * @param {AbortSignal | undefined} signal
 * @param {() => void} listener
 */
export function watchVocabulary(signal, listener) {
  changes.addEventListener('change', listener, { signal });
  listener();
}

/**
 * Those that begin with `text`, then those that contain it.
 * @param {string} text
 * @returns {Tag[]}
 */
export function findTags(text, among = tags) {
  const wanted = fold(text.trim());
  if (!wanted) return among;
  const found = among.map((tag) => ({ tag, at: fold(tag.name).indexOf(wanted) }));
  return [...found.filter(({ at }) => at === 0), ...found.filter(({ at }) => at > 0)].map(({ tag }) => tag);
}

/**
 * Gives an input the browser's own list of suggestions.
 * @param {HTMLInputElement} input
 * @param {(typed: string) => string[]} complete The values that it might be meant to have.
 */
export function suggest(input, complete = (typed) => (typed ? findTags(typed).map((tag) => tag.name) : [])) {
  const list = Object.assign(make('datalist', ''), { id: `suggestions-${++lists}` });
  input.after(list);
  input.setAttribute('list', list.id);
  input.addEventListener('input', () => {
    const values = complete(input.value).slice(0, SUGGESTIONS);
    if (values.length > 0 || list.firstChild) list.replaceChildren(...values.map((value) => new Option('', value)));
  });
}
