// Finding the addresses in what is pasted or shared. It needs no server, since a save may have to wait for one.

// It ends at a bracket that it did not open.
const ADDRESS = /https?:\/\/(?:[^\s<>"”»、。，）「」()[\]]|\([^\s()]*\)|\[[^\s[\]]*\])+/giu;
const WITHOUT_SCHEME = /^(?:[\p{L}\d-]+\.)+\p{L}{2,}(?:[:/?#]\S*)?$/u;
// The server knows more such endings, and is left to judge what has no address in it.
const FILE_NAME = /^[^/]+\.(pdf|docx?|xlsx?|txt|jpe?g|png|epub|html?)$/i;

/**
 * One that has a line to itself is taken whole. In a sentence, it leaves the sentence its punctuation.
 * @param {string} line
 * @returns {string[]}
 */
function addressesInLine(line) {
  const words = line.trim().split(/\s+/);
  if (words.length === 1 && /^https?:\/\//i.test(words[0])) return words;
  if (words.every((word) => WITHOUT_SCHEME.test(word) && !FILE_NAME.test(word))) return words.map((word) => `https://${word}`);
  return (line.match(ADDRESS) ?? []).map((found) => found.replace(/[.,;:!?']+$/, ''));
}

/** @param {string} text */
export const addressesIn = (text) => [...new Set(text.split(/[\r\n]+/).flatMap(addressesInLine))];

/**
 * Most Android apps share the address inside the text, after the page's title.
 * @param {{url: string, title: string, text: string}} shared
 * @returns {{url: string, title: string, note: string}}
 */
export function readShared({ url, title, text }) {
  if (url) return { url, title, note: text.trim() === url ? '' : text };
  const found = addressesIn(text).find((address) => text.includes(address));
  if (!found) return { url: text.replace(/\s+/g, ' ').trim(), title, note: '' };
  const at = text.indexOf(found);
  const before = text.slice(0, at).replace(/[\s:|<(–—-]+$/, '');
  const after = text.slice(at + found.length).replace(/^[\s.,;:!?>)]+/, '');
  const [first = '', ...rest] = before.trim().split(/\r?\n/);
  const left = !title || first === title ? rest : [first, ...rest];
  return { url: found, title: title || first, note: [...left, after].join('\n').trim() };
}
