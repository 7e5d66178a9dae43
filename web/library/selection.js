// The ticked links, and the bar that acts on them.
import { make, say, template } from '../core/dom.js';
import { count, number } from '../core/format.js';
import { ask } from '../parts/dialog.js';
import { tagField } from '../parts/tag-field.js';
import { editMany, restore, trash } from './actions.js';

const BAR = template`
  <div class="bulk" role="toolbar" aria-label="Selected links" hidden>
    <button class="icon" data-ref="clearButton" data-icon="close" title="Select none"></button>
    <strong data-ref="amount" role="status"></strong>
    <button class="plain" data-ref="allButton"></button>
    <div class="buttons apart">
      <button data-ref="tagButton" data-icon="tag">Tags</button>
      <select data-ref="markSelect" aria-label="Mark as"><option value="">Mark as…</option></select>
      <button data-ref="trashButton" data-icon="trash">Trash</button>
      <button data-ref="restoreButton" data-icon="restore">Restore</button>
    </div>
  </div>`;

/** @type {Record<string, Partial<Entry>>} */
const MARKS = {
  Read: { read: true },
  Unread: { read: false },
  Pinned: { pinned: true },
  'Not pinned': { pinned: false },
  Archived: { archived: true },
  'Not archived': { archived: false },
  Private: { visibility: 'private' },
  Unlisted: { visibility: 'unlisted' },
  Public: { visibility: 'public' },
};

export class Selection {
  #view = BAR();
  root = this.#view.root;
  /** @type {Set<string>} */
  #ids = new Set();
  /**
   * @type {{q: string, expect: number} | null} All that the list's search finds, once that has been counted.
   */
  #found = null;
  /** @type {{q: string, expect: number} | null} The same, as it stood when the user selected it. */
  #all = null;
  #last = '';
  #list;

  /** @param {import('../parts/windowed-list.js').WindowedList<Entry>} list */
  constructor(list) {
    const view = this.#view;
    this.#list = list;
    view.markSelect.append(...Object.keys(MARKS).map((label) => new Option(label)));
    view.clearButton.onclick = () => this.clear();
    view.allButton.onclick = () => this.selectAll();
    view.trashButton.onclick = () => this.#apply(trash);
    view.restoreButton.onclick = () => this.#apply(restore);
    view.tagButton.onclick = () => this.#askForTags();
    view.markSelect.onchange = () => this.#mark(view.markSelect.value);
  }

  get size() {
    return this.#all?.expect ?? this.#ids.size;
  }

  /** @param {Entry} entry */
  has(entry) {
    return !!this.#all || this.#ids.has(entry.subject_id);
  }

  /** @param {{q: string, expect: number} | null} found */
  setFound(found) {
    this.#found = found;
    this.#show();
  }

  /** @param {Entry} entry @param {boolean} range Whether those since the last one go with it. */
  toggle(entry, range) {
    const ids = this.#list.items.map((item) => item.subject_id);
    if (this.#all) [this.#all, this.#ids] = [null, new Set(ids)];
    const to = ids.indexOf(entry.subject_id);
    const from = range && ids.includes(this.#last) ? ids.indexOf(this.#last) : to;
    const wanted = !this.has(entry);
    for (const id of ids.slice(Math.min(from, to), Math.max(from, to) + 1))
      this.#ids[wanted ? 'add' : 'delete'](id);
    this.#last = entry.subject_id;
    this.#show();
  }

  selectAll() {
    this.#all = this.#found?.expect ? this.#found : null;
    this.#show();
  }

  clear() {
    this.#ids.clear();
    this.#all = null;
    this.#show();
  }

  #show() {
    const view = this.#view;
    const found = this.#found?.expect ?? 0;
    const inTrash = !!this.#list.items[0]?.trashed;
    view.root.hidden = this.size === 0;
    view.amount.textContent = `${number(this.size)} selected`;
    say(view.allButton, found > this.size ? `Select all ${number(found)}` : '');
    view.trashButton.hidden = inTrash;
    view.restoreButton.hidden = !inTrash;
    this.#list.root.classList.toggle('selecting', this.size > 0);
    for (const { item, element } of this.#list.rows)
      /** @type {HTMLInputElement} */ (element.querySelector('.tile input')).checked = this.has(item);
  }

  /** @param {(chosen: Chosen) => Promise<void>} action */
  async #apply(action) {
    await action(this.#all ?? { subject_ids: [...this.#ids] });
    this.clear();
  }

  /** @param {string} label */
  #mark(label) {
    const changes = MARKS[label];
    const mark = () => this.#apply((chosen) => editMany(chosen, changes));
    this.#view.markSelect.value = '';
    if (changes.visibility !== 'public') return mark();
    return ask(
      `Publish ${count(this.size, 'link')}?`,
      'Anyone who can reach your public page will see them.',
      'Publish',
      mark,
    );
  }

  #askForTags() {
    const add = tagField([], 'Add');
    const remove = tagField([], 'Remove');
    remove.input.placeholder = 'A tag to remove';
    ask(`Tag ${count(this.size, 'link')}`, make('div', 'fields', add.root, remove.root), 'Apply', () =>
      this.#apply((chosen) => editMany(chosen, { add_tags: add.value(), remove_tags: remove.value() })),
    );
  }
}
