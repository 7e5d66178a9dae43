// Highlights and their notes: in the article, and listed below it.
import { button, say, template } from '../core/dom.js';
import { draftOf, setDraft } from '../library/drafts.js';
import { age } from '../parts/age.js';
import { ask } from '../parts/dialog.js';
import { anchorAt, locate } from './anchor.js';
import { Annotations } from './annotations.js';
import { Letters } from './letters.js';
import { mark, unmark } from './marks.js';

const SECTION = template`
  <section class="highlights">
    <header>
      <h2>Highlights</h2>
      <button class="small writes apart" data-ref="addButton" data-icon="note">Add a note</button>
    </header>
    <p class="hint" data-ref="advice">Select some text to highlight it.</p>
    <ul data-ref="list"></ul>
    <div class="selection-tools writes" data-ref="tools" hidden>
      <button data-ref="highlightButton" data-icon="highlight">Highlight</button>
      <button data-ref="noteButton" data-icon="note">Note</button>
    </div>
  </section>`;

const ITEM = template`
  <li>
    <blockquote data-ref="quote" dir="auto"></blockquote>
    <p class="written" data-ref="note" dir="auto"></p>
    <p class="hint" data-ref="missing"></p>
    <p class="meta">
      <span data-ref="when"></span>
      <button class="plain" data-ref="showButton">Show in the text</button>
      <button class="plain writes" data-ref="editButton">Edit</button>
      <button class="plain writes" data-ref="removeButton">Remove</button>
    </p>
  </li>`;

const FIELDS = template`
  <div class="fields">
    <label>Quote <textarea data-ref="quoteArea" dir="auto" rows="3"></textarea></label>
    <label>Note <textarea data-ref="noteArea" dir="auto" rows="4" autofocus></textarea></label>
  </div>`;

/** @typedef {Passage & {start?: number, missing?: string}} Located */

export class Highlights {
  #view = SECTION();
  root = this.#view.root;
  #article;
  #link;
  #annotations;
  /** @type {Located[]} */
  #shown = [];
  /** @type {Map<string | undefined, HTMLElement>} Where each is best seen: in the text, or else in the list. */
  #places = new Map();

  /**
   * @param {HTMLElement} article
   * @param {string} link Its subject id.
   * @param {() => Promise<void>} refresh
   * @param {AbortSignal} signal
   */
  constructor(article, link, refresh, signal) {
    const view = this.#view;
    this.#article = article;
    this.#link = link;
    this.#annotations = new Annotations(link, refresh);
    view.addButton.onclick = view.noteButton.onclick = () => this.annotate();
    view.highlightButton.onclick = () => this.highlight();
    // A press on the buttons must not end the selection.
    view.tools.onmousedown = (event) => event.preventDefault();
    document.addEventListener('selectionchange', () => this.#placeTools(), { signal });
  }

  /** @param {Passage[]} annotations */
  show(annotations) {
    unmark(this.#article);
    this.#places.clear();
    const letters = new Letters(this.#article);
    const last = letters.text.length;
    this.#shown = annotations
      .map((passage) => ({ ...passage, ...locate(letters, passage.quote, passage.anchor ?? {}) }))
      .sort((a, b) => (a.start ?? last) - (b.start ?? last));
    this.#view.advice.hidden = annotations.length > 0 || !letters.text;
    this.#view.list.replaceChildren(...this.#shown.map((highlight) => this.#item(highlight)));
  }

  /** @param {string} id */
  reveal(id) {
    this.#places.get(id)?.scrollIntoView({ block: 'center' });
  }

  async highlight() {
    const selected = this.#selected();
    // At once, so that a second press has nothing to act on.
    getSelection()?.removeAllRanges();
    if (selected && !this.#shown.includes(selected)) await this.#annotations.save(selected);
  }

  annotate() {
    this.#edit(this.#selected() ?? { quote: '', note: '' });
  }

  /** @param {Located} highlight */
  #item(highlight) {
    const marks = highlight.start === undefined ? [] : mark(this.#article, highlight.start, highlight.quote);
    const view = ITEM();
    this.#places.set(highlight.subject_id, marks[0] ?? view.root);
    say(view.quote, highlight.quote);
    say(view.note, highlight.note);
    say(view.missing, highlight.missing);
    view.when.append(highlight.waiting ? 'Waiting for the server' : age(highlight.created_at ?? ''));
    view.showButton.hidden = marks.length === 0;
    view.showButton.onclick = () => marks[0].scrollIntoView({ block: 'center' });
    view.editButton.onclick = () => this.#edit(highlight);
    view.removeButton.onclick = () => this.#remove(highlight, view.removeButton);
    for (const wrapper of marks) {
      wrapper.title = highlight.note;
      wrapper.classList.toggle('noted', !!highlight.note);
      wrapper.onclick = (event) => {
        if (this.#range() || wrapper.closest('a, .read-only')) return;
        event.stopPropagation();
        this.#edit(highlight);
      };
    }
    return view.root;
  }

  /** The part of the selection that is in the article. Selecting a last paragraph runs on past its end. */
  #range() {
    const selection = getSelection();
    const range = selection?.rangeCount ? selection.getRangeAt(0).cloneRange() : null;
    if (!range || !this.#article.contains(range.startContainer)) return null;
    if (!this.#article.contains(range.endContainer))
      range.setEnd(this.#article, this.#article.childNodes.length);
    return range.toString().trim() ? range : null;
  }

  /** @returns {Located | null} The highlight that is there already, if there is one. */
  #selected() {
    const range = this.#range();
    if (!range) return null;
    const letters = new Letters(this.#article);
    const [quote, start] = [range.toString().trim(), letters.startOf(range)];
    const same = this.#shown.find((other) => other.start === start && other.quote === quote);
    return same ?? { quote, note: '', start, anchor: anchorAt(letters, quote, start) };
  }

  #placeTools() {
    const { tools } = this.#view;
    const box = this.#range()?.getBoundingClientRect();
    tools.hidden = !box;
    if (!box) return;
    // Below the selection, since a phone puts its own menu above.
    const left = Math.min(
      box.left + (box.width - tools.offsetWidth) / 2,
      document.body.clientWidth - tools.offsetWidth - 8,
    );
    tools.style.left = `${Math.max(left, 8)}px`;
    tools.style.top = `${scrollY + Math.min(box.bottom + 12, innerHeight - tools.offsetHeight - 8)}px`;
  }

  /**
   * What is typed stays as a draft until it is saved or cancelled.
   * @param {Located} highlight
   */
  #edit(highlight) {
    const { root, quoteArea, noteArea } = FIELDS();
    const exists = this.#shown.includes(highlight);
    const key = `highlight ${highlight.subject_id ?? `${this.#link} ${exists ? highlight.start : 'new'}`}`;
    /** @type {Located | undefined} */
    const draft = draftOf(key);
    // A new selection takes over the note that was left unfinished.
    const begun = draft && (exists || !highlight.quote) ? draft : highlight;
    quoteArea.value = begun.quote;
    noteArea.value = (draft ?? highlight).note;
    const typed = () => ({ quote: quoteArea.value, note: noteArea.value, start: begun.start });
    root.oninput = () => setDraft(key, typed());
    const drop = () => setDraft(key, null);

    const close = ask(exists ? 'Edit the highlight' : 'Add a note', root, 'Save', async () => {
      await this.#save(highlight, typed());
      drop();
    });
    const buttons = root.parentElement?.querySelector('.buttons');
    buttons?.querySelector('[data-ref=cancelButton]')?.addEventListener('click', drop);
    /** @type {HTMLButtonElement} */
    const remove = button('Remove', () => this.#remove(highlight, remove).then(drop).then(close), 'apart');
    if (exists) buttons?.append(remove);
  }

  /** @param {Located} before @param {Located} typed */
  async #save(before, { quote, note, start }) {
    const letters = new Letters(this.#article);
    // A highlight whose passage is gone keeps its anchor, in case a later fetch brings it back.
    const found = before.missing && quote === before.quote ? undefined : letters.findNear(quote, start ?? 0);
    const kept = quote === before.quote ? before.anchor : {};
    const anchor = found === undefined ? kept : anchorAt(letters, quote, found);
    getSelection()?.removeAllRanges();
    await this.#annotations.save({ ...before, quote, note, anchor });
  }

  /** @param {Located} highlight @param {HTMLButtonElement} pressed */
  async #remove(highlight, pressed) {
    pressed.disabled = true;
    await this.#annotations.remove(highlight).finally(() => (pressed.disabled = false));
  }
}
