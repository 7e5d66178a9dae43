// Highlights and their notes: in the article, and listed below it.
import { get, pathOf, send } from '../core/api.js';
import { button, say, template } from '../core/dom.js';
import { age } from '../parts/age.js';
import { ask } from '../parts/dialog.js';
import { toast } from '../parts/toast.js';
import { mark, occurrenceOf, placesOf, textOf, unmark } from './marks.js';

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

/** @typedef {{subject_id?: string, quote: string, note: string, occurrence: number}} Highlight */

export class Highlights {
  #view = SECTION();
  root = this.#view.root;
  /** @type {Map<string, number>} Which occurrence each annotation means, where its quote has several. */
  #occurrences = new Map();
  #article;
  #link;
  #refresh;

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
    this.#refresh = refresh;
    view.addButton.onclick = view.noteButton.onclick = () => this.annotate();
    view.highlightButton.onclick = () => this.highlight();
    // A press on the buttons must not end the selection.
    view.tools.onmousedown = (event) => event.preventDefault();
    document.addEventListener('selectionchange', () => this.#placeTools(), { signal });
  }

  /** @param {Annotation[]} annotations */
  async show(annotations) {
    const text = textOf(this.#article);
    const found = await Promise.all(
      annotations.map(async (annotation) => {
        const places = placesOf(text, annotation.quote);
        const occurrence = places.length > 1 ? await this.#occurrenceOf(annotation.subject_id) : 0;
        return { ...annotation, occurrence, place: places[occurrence] ?? places[0] ?? text.length };
      }),
    );
    unmark(this.#article);
    this.#view.advice.hidden = annotations.length > 0 || !text;
    this.#view.list.replaceChildren(
      ...found
        .sort((a, b) => a.place - b.place)
        .map((highlight) => this.#item(highlight, mark(this.#article, highlight.place, highlight.quote))),
    );
  }

  async highlight() {
    const selected = this.#selected();
    if (selected) await this.#save(selected);
  }

  annotate() {
    this.#edit(this.#selected() ?? { quote: '', note: '', occurrence: 0 });
  }

  /**
   * Entries do not carry it, but the event keeps every key that it was sent with.
   * @param {string} subject_id
   */
  async #occurrenceOf(subject_id) {
    if (!this.#occurrences.has(subject_id)) {
      const { items } = await get('/v1/events', { subject_id, event_type: 'annotation.added', limit: 1 });
      this.#occurrences.set(subject_id, Number(items[0]?.payload.occurrence) || 0);
    }
    return this.#occurrences.get(subject_id) ?? 0;
  }

  /** @param {Annotation & Highlight} highlight @param {HTMLElement[]} marks */
  #item(highlight, marks) {
    const view = ITEM();
    say(view.quote, highlight.quote);
    say(view.note, highlight.note);
    view.when.append(age(highlight.created_at));
    view.showButton.hidden = marks.length === 0;
    view.showButton.onclick = () => marks[0].scrollIntoView({ block: 'center' });
    view.editButton.onclick = () => this.#edit(highlight);
    view.removeButton.onclick = () => this.#remove(highlight);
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

  /** @returns {Highlight | null} */
  #selected() {
    const range = this.#range();
    return (
      range && { quote: range.toString().trim(), note: '', occurrence: occurrenceOf(this.#article, range) }
    );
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

  /** @param {Highlight} highlight */
  #edit(highlight) {
    const { root, quoteArea, noteArea } = FIELDS();
    quoteArea.value = highlight.quote;
    noteArea.value = highlight.note;
    const close = ask(highlight.subject_id ? 'Edit the highlight' : 'Add a note', root, 'Save', () =>
      this.#save({ ...highlight, quote: quoteArea.value, note: noteArea.value }),
    );
    if (highlight.subject_id)
      root.parentElement
        ?.querySelector('.buttons')
        ?.append(button('Remove', () => this.#remove(highlight).then(close), 'apart'));
  }

  /** @param {Highlight} highlight */
  async #save({ subject_id, quote, note, occurrence }) {
    const body = { link_subject_id: this.#link, quote, note, occurrence: occurrence || undefined };
    await (subject_id
      ? send('PUT', pathOf('annotations', subject_id), body)
      : send('POST', '/v1/annotations', body));
    getSelection()?.removeAllRanges();
    await this.#refresh();
  }

  /** @param {Highlight} highlight */
  async #remove(highlight) {
    await send('DELETE', pathOf('annotations', highlight.subject_id ?? ''));
    toast('Removed the highlight', { undo: () => this.#save({ ...highlight, subject_id: undefined }) });
    await this.#refresh();
  }
}
