// The settings of reading without the server.
import { say, template } from '../core/dom.js';
import { count, size } from '../core/format.js';
import { amountToKeep, isFull, keepArticles, keptArticles, onArticlesChange } from './articles.js';
import { opensOffline } from './install.js';

const PANEL = template`
  <section class="card fields">
    <h2>Away from the server</h2>
    <p class="hint">Saves, edits and highlights wait in this browser until the server answers.</p>
    <p class="notice" data-ref="limit">The app cannot open without the server here, because browsers allow that
      only over HTTPS. A tab that is already open goes on working.</p>
    <label>Unread articles to keep for reading offline
      <select data-ref="amountSelect">
        <option value="0">None</option>
        <option value="20">The newest 20</option>
        <option value="100">The newest 100</option>
        <option value="500">The newest 500</option>
      </select>
    </label>
    <p class="hint" data-ref="kept" role="status"></p>
  </section>`;

/** @param {AbortSignal} signal */
export function offlinePanel(signal) {
  const view = PANEL();
  const draw = async () => {
    const kept = await keptArticles();
    const room = size(kept.reduce((sum, { bytes }) => sum + bytes, 0));
    const full = isFull ? ' The browser has no room for more.' : '';
    say(view.kept, (kept.length ? `${count(kept.length, 'article')} kept, in ${room}.` : 'None are kept.') + full);
  };
  view.limit.hidden = opensOffline;
  view.amountSelect.value = String(amountToKeep());
  view.amountSelect.onchange = () => {
    // Otherwise a browser that is short of room may drop all that the app keeps.
    if (Number(view.amountSelect.value)) navigator.storage?.persist();
    return keepArticles(Number(view.amountSelect.value));
  };
  onArticlesChange(signal, draw);
  draw();
  return view.root;
}
