// What was typed and not yet saved. It outlasts its form, the screen and a reload, until it is saved or the
// user discards it.

const PREFIX = 'draft ';

/** @param {string} key @returns {any} null if there is none. */
export const draftOf = (key) => JSON.parse(localStorage.getItem(PREFIX + key) ?? 'null');

/** @param {string} start @returns {string[]} The keys of the drafts, of those that begin so. */
export const draftKeys = (start) =>
  Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX + start) ? key.slice(PREFIX.length) : []));

/** @param {string} key @param {unknown} draft null drops it. */
export function setDraft(key, draft) {
  if (draft === null) localStorage.removeItem(PREFIX + key);
  else localStorage.setItem(PREFIX + key, JSON.stringify(draft));
}

/**
 * Gives a field its draft, if it has one, and keeps what is typed from now on.
 * @param {string} key
 * @param {HTMLInputElement | HTMLTextAreaElement} field It holds the saved text.
 * @returns {() => void} Drops the draft.
 */
export function keepDraft(key, field) {
  const saved = field.value;
  field.value = draftOf(key) ?? saved;
  field.addEventListener('input', () => setDraft(key, field.value === saved ? null : field.value));
  return () => setDraft(key, null);
}
