import { button, make, pointOutside, say, template } from '../core/dom.js';
import { icon } from '../core/icons.js';
import { age } from '../parts/age.js';
import { fetchAgain } from './actions.js';
import { hostOf, isUnsent, nextAttempt, readerAddress, readingTime, tagLinks, titleOf, troubleOf } from './describe.js';
import { editor } from './editor.js';
import { marked, nearBadge } from './matches.js';
import { glyphOf, isOwn, labelOf, pointAtOriginal } from './own.js';
import { isCounted } from './results.js';
import { addRowPictures } from './row-pictures.js';
import { linkTools } from './tools.js';

/** @type {Set<string>} The links whose progress is shown. Any other may be far down a queue, or in none. */
export const justSaved = new Set();

const ROW = template`
  <li class="entry">
    <div class="tile" data-ref="tile">
      <span data-ref="initial" aria-hidden="true"></span>
      <input type="checkbox" class="writes" data-ref="selectInput">
    </div>
    <div class="body" data-ref="body">
      <h2><a class="lead" data-ref="titleLink" dir="auto"></a></h2>
      <p class="meta" data-ref="meta"><a data-ref="originalLink" title="Open the original"></a><span class="saved-when" data-ref="when"></span></p>
      <p class="summary" data-ref="summary" dir="auto"></p>
      <p class="note" data-ref="note" dir="auto"></p>
      <p class="problem" data-ref="problem"></p>
      <p class="tags" data-ref="tags"></p>
    </div>
  </li>`;

/**
 * The same site always gets the same colour.
 * @param {string} host
 */
const hueOf = (host) => [...host].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0)) % 360, 0);

/** @param {Entry} entry */
function badges(entry) {
  const fresh = !entry.waiting && justSaved.has(entry.subject_id) && !entry.fetch_error;
  const step =
    entry.status === 'new' ? 'Fetching' : entry.status === 'fetched' && !entry.enrich_error ? 'Tagging' : '';
  return [
    fresh && step && make('span', 'badge working', step),
    entry.waiting && make('span', 'badge', icon('clock'), 'Waiting'),
    entry.dead_since && make('span', 'badge dead', icon('alert'), 'Dead link'),
    entry.held_back && !entry.dead_since && make('span', 'badge', icon('clock'), 'Newer page held back'),
    entry.pinned && make('span', 'badge', icon('pin'), 'Pinned'),
    entry.archived && make('span', 'badge', icon('archive'), 'Archived'),
    entry.visibility === 'public' && make('span', 'badge', icon('globe'), 'Public'),
    entry.visibility === 'unlisted' && make('span', 'badge', icon('link'), 'Unlisted'),
  ].flatMap((badge) => badge || []);
}

/** @param {Entry} entry */
function progressOf({ progress, read }) {
  const percent = Math.round(progress * 100);
  if (read || !percent) return '';
  const bar = make('span', 'bar');
  bar.style.setProperty('--read', `${percent}%`);
  return make('span', 'badge read-so-far', bar, `${percent}% read`);
}

/** @param {View} view @param {Entry} entry */
function describe(view, entry) {
  const host = isOwn(entry) ? labelOf(entry) : hostOf(entry);
  view.initial.append(isOwn(entry) ? icon(glyphOf(entry)) : (host[0] ?? ''));
  view.tile.style.setProperty('--hue', String(hueOf(isOwn(entry) ? glyphOf(entry) : host)));
  view.selectInput.ariaLabel = `Select ${titleOf(entry)}`;
  view.titleLink.append(
    ...(entry.title && entry.marked_title?.length ? marked(entry.marked_title) : [titleOf(entry)]),
  );
  view.originalLink.textContent = host;
  pointAtOriginal(view.originalLink, entry);
  view.when.append(age(entry.saved_at), readingTime(entry) && ` · ${readingTime(entry)}`);
  view.meta.append(nearBadge(entry), progressOf(entry), ...badges(entry));
  say(view.summary, entry.description || (entry.kind !== 'note' && entry.summary_short) || entry.page_description);
  say(view.note, entry.note);
  if (entry.snippet?.some((part) => part.match)) {
    view.summary.replaceChildren(...marked(entry.snippet));
    view.summary.hidden = false;
  }
  const trouble = troubleOf(entry);
  const sentences = [`${trouble}: ${entry.fetch_error?.replace(/\.$/, '')}.`, nextAttempt(entry)];
  say(view.problem, trouble ? `${sentences.join(' ')} ` : entry.status === 'new' ? entry.fetch_error : '');
  if (trouble) view.problem.append(button('Retry', () => fetchAgain(entry), 'plain writes'));
  view.tags.append(...tagLinks(entry));
}

/**
 * @param {Entry} entry
 * @param {object} context
 * @param {string} context.as_of
 * @param {import('./selection.js').Selection} context.selection
 * @param {(open: boolean) => void} context.onEditor
 */
export function entryRow(entry, { as_of, selection, onEditor }) {
  const view = ROW();
  describe(view, entry);
  addRowPictures(view.root, view.initial, entry);
  view.root.classList.toggle('is-read', entry.read);
  if (isUnsent(entry)) pointOutside(view.titleLink, entry.url);
  else view.titleLink.href = readerAddress(entry.subject_id, as_of);
  view.tile.classList.toggle('read-only', !isCounted(entry));
  view.selectInput.checked = selection.has(entry);
  // Not a label, which browsers do not activate on a click with Shift.
  view.tile.onclick = (event) => view.selectInput.offsetParent && selection.toggle(entry, event.shiftKey);
  view.body.append(
    linkTools(entry, () => {
      const form = editor(entry, () => {
        form.root.remove();
        view.root.classList.remove('open');
        view.titleLink.focus({ preventScroll: true });
        onEditor(false);
      });
      view.root.classList.add('open');
      view.root.append(form.root);
      onEditor(true);
      view.root.scrollIntoView({ block: 'nearest' });
      form.focus();
    }),
  );
  return view.root;
}
