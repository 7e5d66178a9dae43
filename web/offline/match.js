// As much of the search syntax as can be judged without the server: words, #tags and states.

/** @type {Record<string, (entry: Entry) => boolean>} */
const STATES = {
  archived: (entry) => entry.archived,
  failed: (entry) => entry.status === 'error' || !!entry.retry_at,
  pinned: (entry) => entry.pinned,
  private: (entry) => entry.visibility === 'private',
  read: (entry) => entry.read,
  trashed: (entry) => entry.trashed,
  unread: (entry) => !entry.read,
};

/** @param {Entry} entry @param {string} name */
const hasTag = (entry, name) =>
  entry.tags.some((tag) =>
    name.endsWith('/*')
      ? `${tag}/`.toLowerCase().startsWith(name.slice(0, -1).toLowerCase())
      : tag.toLowerCase() === name.toLowerCase(),
  );

/** @param {Entry} entry */
const wordsOf = ({ title, url, note, description, summary_short, tags }) =>
  [title, url, note, description, summary_short, ...tags].join(' ').toLowerCase();

/** @param {string} term @returns {((entry: Entry) => boolean) | null} */
function testOf(term) {
  if (term.startsWith('-')) {
    const test = testOf(term.slice(1));
    return test && ((entry) => !test(entry));
  }
  if (/^(type|is):(link|note|file)$/.test(term)) return (entry) => term.endsWith(`:${entry.kind}`);
  if (term.startsWith('is:')) return Object.hasOwn(STATES, term.slice(3)) ? STATES[term.slice(3)] : null;
  if (/[():"*!]|^(or|and|not)$/.test(term)) return null;
  return (entry) => (term.startsWith('#') ? hasTag(entry, term.slice(1)) : wordsOf(entry).includes(term));
}

/**
 * @param {Params} params Those of `/v1/links`.
 * @returns {((entry: Entry) => boolean) | null} Null if only the server can tell.
 */
export function matcherOf({ within, q, tag, as_of }) {
  const terms = [within, q].join(' ').toLowerCase().split(/\s+/).filter(Boolean);
  const tests = [...terms, ...(terms.includes('is:trashed') ? [] : ['-is:trashed'])].map(testOf);
  if (as_of || tests.includes(null)) return null;
  const tags = [tag ?? []].flat().map(String);
  return (entry) => tests.every((test) => test?.(entry)) && tags.every((name) => hasTag(entry, name));
}
