import { get } from '../core/api.js';
import { change } from '../core/changes.js';
import { button, link, template } from '../core/dom.js';
import { count, dotted, number } from '../core/format.js';
import { icon } from '../core/icons.js';
import { libraryAddress } from '../library/filter.js';
import { ask } from '../parts/dialog.js';
import { emptyState } from '../parts/empty.js';
import { toast } from '../parts/toast.js';
import { findTags, readVocabulary, suggest, watchVocabulary } from '../parts/vocabulary.js';
import { WindowedList } from '../parts/windowed-list.js';
import { line } from './line.js';

const MOST_PAIRS = 30;

const PANEL = template`
  <div>
    <details class="card writes" data-ref="doubles" hidden>
      <summary data-ref="doublesSummary"></summary>
      <ul class="rows" data-ref="pairs"></ul>
    </details>
    <div class="filters">
      <div class="box" data-icon="search"><input data-ref="findInput" type="search" placeholder="Find a tag" aria-label="Find a tag"></div>
      <p class="hint" data-ref="amount" role="status"></p>
    </div>
    <div data-ref="empty"></div>
  </div>`;

const RENAME = template`
  <div class="fields">
    <label>New name <input data-ref="nameInput" autocomplete="off" autocapitalize="none" required></label>
    <p class="hint" data-ref="effect" role="status">Give it the name of another tag to merge the two.</p>
  </div>`;

/**
 * Only the server knows which spellings are one tag.
 * @param {Tag} tag
 * @param {string} name
 * @returns {Promise<Tag | null>} The other tag that `name` means.
 */
async function findOther(tag, name) {
  const found = name.trim() ? (await get('/v1/tags/find', { name })).tag : null;
  return found?.slug === tag.slug ? null : found;
}

/** @param {Tag} tag @param {string} to @param {Tag | null} other The tag that has that name already. */
async function rename(tag, to, other) {
  const { waiting, undo } = await change('POST', '/v1/tags/rename', { from: tag.name, to });
  const done = other ? `Merged “${tag.name}” with “${other.name}”` : `“${tag.name}” is now “${to}”`;
  toast(waiting ? 'The rename is waiting for the server' : done, { undo });
  if (!waiting) await readVocabulary();
}

/** @param {Tag} tag */
function askToDelete(tag) {
  const effect = `This takes it off ${count(tag.links, 'link')}. It is not given automatically again, unless you use it yourself.`;
  ask(`Delete “${tag.name}”?`, effect, 'Delete', async () => {
    const { undo } = await change('POST', '/v1/tags/delete', { name: tag.name });
    toast(`Deleted “${tag.name}”`, { undo });
    await readVocabulary();
  });
}

/** @param {Tag} tag */
function deleteButton(tag) {
  const control = button('', () => askToDelete(tag), 'icon writes');
  control.title = control.ariaLabel = `Delete ${tag.name}`;
  control.append(icon('trash'));
  return control;
}

/** @param {Tag} tag */
function askForName(tag) {
  const { root, nameInput, effect } = RENAME();
  const advice = effect.textContent;
  nameInput.value = tag.name;
  nameInput.oninput = async () => {
    const typed = nameInput.value;
    // What is wrong with a name is said once it is whole.
    const other = await findOther(tag, typed).catch(() => null);
    if (typed !== nameInput.value) return;
    effect.textContent = other
      ? `This merges it with “${other.name}”, which has ${count(other.links, 'link')}.`
      : advice;
  };
  suggest(nameInput);
  ask(`Rename “${tag.name}”`, root, 'Rename', async () => {
    const to = nameInput.value.trim();
    await rename(tag, to, await findOther(tag, to));
  });
  nameInput.select();
}

/** @param {Tag} tag */
const tagLine = (tag) =>
  line(
    link(libraryAddress({ tag: [tag.name] }), '', tag.name),
    dotted(
      count(tag.links, 'link'),
      tag.user_links ? `${number(tag.user_links)} tagged by you` : 'automatic',
    ),
    button('Rename or merge', () => askForName(tag), 'small writes'),
    deleteButton(tag),
  );

/** @param {{from: Tag, to: Tag}} pair */
const pairLine = ({ from, to }) =>
  line(
    `${from.name} → ${to.name}`,
    `${number(from.links)} and ${count(to.links, 'link')}`,
    Object.assign(
      button('Merge', () => rename(from, to.name, to), 'small'),
      { ariaLabel: `Merge ${from.name} into ${to.name}` },
    ),
  );

/** @param {View} view @param {AbortSignal} signal */
async function showDoubles(view, signal) {
  /** @type {Page<{from: Tag, to: Tag}> | null} */
  const page = await get('/v1/tags/merges', {}, signal).catch(() => null);
  const pairs = page?.items ?? [];
  view.doubles.hidden = pairs.length === 0;
  view.doublesSummary.textContent = `${count(pairs.length, 'tag')} may double another`;
  view.pairs.replaceChildren(...pairs.slice(0, MOST_PAIRS).map(pairLine));
}

/** @type {OpenScreen} */
export function openTags(panel, signal) {
  const view = PANEL();
  const list = new WindowedList({
    className: 'rows',
    rowHeight: 60,
    key: (tag) => tag.slug,
    render: tagLine,
  });
  const show = () => {
    const found = findTags(view.findInput.value);
    view.amount.textContent = count(found.length, 'tag');
    view.empty.replaceChildren(
      found.length
        ? ''
        : emptyState('tag', 'No such tags', 'Links get tags from you, and from what their pages say.'),
    );
    list.update(found);
  };
  view.findInput.oninput = show;
  panel.append(view.root, list.root);
  list.watch(signal);
  watchVocabulary(signal, show);
  watchVocabulary(signal, () => showDoubles(view, signal));
}
