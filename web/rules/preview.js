// What a search finds, shown while it is typed.
import { ApiError, get } from '../core/api.js';
import { make } from '../core/dom.js';
import { count } from '../core/format.js';
import { titleOf } from '../library/describe.js';

const SHOWN = 4;
const TYPING_MS = 200;

/** @param {string} q @param {AbortSignal} signal @returns {Promise<[string, Entry[]]>} */
async function look(q, signal) {
  if (!q.trim()) return ['Any search will do. The links that it finds show here.', []];
  try {
    const [found, page] = await Promise.all([
      get('/v1/links/count', { q }, signal),
      get('/v1/links', { q, sort: 'saved', limit: SHOWN }, signal),
    ]);
    return [found.count ? `It finds ${count(found.count, 'link')} now.` : 'It finds no links yet.', page.items];
  } catch (error) {
    if (error instanceof ApiError) return [error.message, []];
    throw error;
  }
}

/** @param {HTMLInputElement} input */
export function previewOf(input) {
  const amount = make('p', 'hint');
  const titles = make('ul', '');
  amount.setAttribute('role', 'status');
  let latest = new AbortController();
  let timer = 0;

  async function show() {
    latest.abort();
    const { signal } = (latest = new AbortController());
    const [words, entries] = await look(input.value, signal);
    if (signal.aborted) return;
    amount.textContent = words;
    titles.replaceChildren(...entries.map((entry) => Object.assign(make('li', '', titleOf(entry)), { dir: 'auto' })));
  }

  input.addEventListener('input', () => {
    clearTimeout(timer);
    timer = setTimeout(show, TYPING_MS);
  });
  show();
  return make('div', 'rule-preview', amount, titles);
}
