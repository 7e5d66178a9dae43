// The ticked links, and the bar that acts on them. They are always among what the exact search finds.
import { button, make, say, template } from '../core/dom.js';
import { count, number } from '../core/format.js';
import { ask, showDialog } from '../parts/dialog.js';
import { tagField } from '../parts/tag-field.js';
import { editMany, restore, trash } from './actions.js';
import { isCounted, isEntry } from './results.js';

const BAR = template`
  <div class="bulk" role="toolbar" aria-label="Selected links" hidden>
    <button class="icon" data-ref="clearButton" data-icon="close" title="Select none"></button>
    <strong data-ref="amount" role="status"></strong>
    <button class="plain" data-ref="allButton"></button>
    <div class="buttons apart">
      <button data-ref="tagButton" data-icon="tag">Tags</button>
      <button data-ref="markButton" data-icon="check">Mark as…</button>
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
  /** Whether the selection began with all that the search finds, loaded or not. */
  #all = false;
  /** @type {Set<string>} The exceptions: those ticked, or with `#all` those unticked. */
  #ids = new Set();
  /** @type {{search: Search, count: number} | null} What the list's search finds, once that has been counted. */
  #found = null;
  #last = '';
  #list;

  /** @param {import('../parts/windowed-list.js').WindowedList<Result>} list */
  constructor(list) {
    const view = this.#view;
    this.#list = list;
    view.clearButton.onclick = () => this.clear();
    view.allButton.onclick = () => this.selectAll();
    view.trashButton.onclick = () => this.#apply(trash);
    view.restoreButton.onclick = () => this.#apply(restore);
    view.tagButton.onclick = () => this.#askForTags();
    view.markButton.onclick = () => this.#askForMark();
  }

  get size() {
    return this.#all ? Math.max((this.#found?.count ?? 0) - this.#ids.size, 0) : this.#ids.size;
  }

  /** @param {Result} entry */
  has(entry) {
    return isCounted(entry) && this.#all !== this.names(entry);
  }

  /**
   * Whether it was ticked or unticked by hand.
   * @param {Result} entry
   */
  names(entry) {
    return this.#ids.has(entry.subject_id);
  }

  /** @param {{search: Search, count: number} | null} found */
  setFound(found) {
    this.#found = found;
    this.#show();
  }

  dropUnlisted() {
    this.#ids = new Set(this.#listedIds().filter((id) => this.#ids.has(id)));
    this.#show();
  }

  /** @param {Result} entry @param {boolean} range Whether those since the last one go with it. */
  toggle(entry, range) {
    const ids = this.#listedIds();
    const to = ids.indexOf(entry.subject_id);
    if (to < 0 || !isCounted(entry)) return;
    const from = range && ids.includes(this.#last) ? ids.indexOf(this.#last) : to;
    const step = this.names(entry) ? 'delete' : 'add';
    for (const id of ids.slice(Math.min(from, to), Math.max(from, to) + 1)) this.#ids[step](id);
    this.#last = entry.subject_id;
    this.#show();
  }

  selectAll() {
    if (!this.#found) return;
    this.#all = this.#found.count > this.#listedIds().length;
    this.#ids = new Set(this.#all ? [] : this.#listedIds());
    this.#show();
  }

  clear() {
    this.#ids.clear();
    this.#all = false;
    this.#last = '';
    this.#show();
  }

  #listedIds() {
    return this.#list.items.filter(isCounted).map((item) => item.subject_id);
  }

  /** @returns {void} */
  #show() {
    const view = this.#view;
    const found = this.#found?.count ?? 0;
    if (this.#all && this.size === 0) return this.clear();
    const inTrash = !!this.#list.items.find(isEntry)?.trashed;
    view.root.hidden = this.size === 0;
    document.body.classList.toggle('with-bulk-bar', this.size > 0);
    view.amount.textContent = `${number(this.size)} selected`;
    say(view.allButton, found > this.size ? `Select all ${number(found)}` : '');
    view.trashButton.hidden = inTrash;
    view.restoreButton.hidden = !inTrash;
    this.#list.root.classList.toggle('selecting', this.size > 0);
    for (const { item, element } of this.#list.rows.filter((row) => isEntry(row.item)))
      /** @type {HTMLInputElement} */ (element.querySelector('.tile input')).checked = this.has(item);
  }

  /** @returns {Chosen} */
  #chosen() {
    if (!this.#all || !this.#found) return { subject_ids: [...this.#ids] };
    const { q, within, tag } = this.#found.search;
    return { q, within, tags: tag, except: [...this.#ids], expect: this.size };
  }

  /**
   * @param {(chosen: Chosen) => Promise<void>} action
   * @param {Chosen} chosen A dialog acts on the links that it counted, whatever has happened behind it.
   */
  async #apply(action, chosen = this.#chosen()) {
    await action(chosen);
    this.clear();
  }

  #askForMark() {
    const [chosen, links] = [this.#chosen(), count(this.size, 'link')];
    const choices = Object.entries(MARKS).map(([label, changes]) =>
      button(label, () => {
        const mark = () => this.#apply((them) => editMany(them, changes), chosen);
        close();
        if (changes.visibility !== 'public') return mark();
        return ask(`Publish ${links}?`, 'Anyone who can reach your public page will see them.', 'Publish', mark);
      }),
    );
    const close = showDialog(`Mark ${links} as`, make('div', 'mark-choices', ...choices));
  }

  #askForTags() {
    const chosen = this.#chosen();
    const add = tagField([], 'Add');
    const remove = tagField([], 'Remove');
    remove.input.placeholder = 'A tag to remove';
    ask(`Tag ${count(this.size, 'link')}`, make('div', 'fields', add.root, remove.root), 'Apply', async () => {
      const changes = { add_tags: add.value(), remove_tags: remove.value() };
      if (changes.add_tags.length + changes.remove_tags.length > 0)
        await this.#apply((them) => editMany(them, changes), chosen);
    });
  }
}
