// The form that edits a link, and the reminders of edits that were left unsaved.
import { ApiError, get, pathOf } from '../core/api.js';
import { button, make, onSubmit, template } from '../core/dom.js';
import { withWaitingChanges } from '../offline/waiting.js';
import { showDialog } from '../parts/dialog.js';
import { tagField } from '../parts/tag-field.js';
import { edit } from './actions.js';
import { titleOf } from './describe.js';
import { draftKeys, draftOf, setDraft } from './drafts.js';

const DRAFT = 'edit ';

const EDITOR = template`
  <form class="editor fields" data-ref="editForm">
    <textarea data-ref="textArea" class="note-text" dir="auto" rows="10" aria-label="The note" required hidden disabled></textarea>
    <label>Title <input data-ref="titleInput" dir="auto" placeholder="Leave empty for the page's own"></label>
    <div data-ref="tags"></div>
    <div class="pair">
      <label>Note <textarea data-ref="noteArea" dir="auto" rows="3" placeholder="Only you see this"></textarea></label>
      <label>Description
        <textarea data-ref="descriptionArea" dir="auto" rows="3" placeholder="Shown in place of the summary"></textarea>
      </label>
    </div>
    <p class="problem" role="alert" hidden></p>
    <div class="buttons">
      <select data-ref="visibilitySelect" aria-label="Who can see it">
        <option value="private">Private</option>
        <option value="unlisted">Unlisted: anyone with its address</option>
        <option value="public">Public: on your public page</option>
      </select>
      <div class="buttons apart">
        <button class="primary">Save</button>
        <button type="button" data-ref="cancelButton">Cancel</button>
      </div>
    </div>
  </form>`;

const TITLE_HINTS = { note: 'Leave empty for the first line', file: "Leave empty for the file's name" };

/**
 * A list has no texts. Null if the server is away and this browser does not keep it.
 * @param {Entry & Partial<FullEntry>} entry
 */
async function textOf(entry) {
  try {
    return entry.text_content ?? withWaitingChanges(await get(pathOf('links', entry.subject_id))).text_content;
  } catch (error) {
    if (error instanceof ApiError) return null;
    throw error;
  }
}

/**
 * Sends only what was changed, so that it undoes nothing done meanwhile. Until Save or Cancel, the changes
 * are a draft, which the next editor of this link takes up.
 * @param {Entry} entry
 * @param {() => void} close
 */
export function editor(entry, close) {
  const view = EDITOR();
  const key = DRAFT + entry.subject_id;
  /** @type {Changes} */
  const { add_tags = [], remove_tags = [], ...drafted } = draftOf(key)?.changes ?? {};
  const tags = tagField([...entry.tags.filter((tag) => !remove_tags.includes(tag)), ...add_tags]);
  const fields = Object.entries({
    text: view.textArea,
    title: view.titleInput,
    note: view.noteArea,
    description: view.descriptionArea,
    visibility: view.visibilitySelect,
  });
  for (const [name, field] of fields) field.value = entry[/** @type {'title'} */ (name)] ?? '';
  // Its first line may be about to change.
  if (entry.kind === 'note') view.titleInput.value = entry.user_title ?? '';
  const before = fields.map(([, field]) => field.value);
  for (const [name, field] of fields) field.value = drafted[/** @type {'title'} */ (name)] ?? field.value;

  /** @param {string[]} wanted The tags. @returns {Changes | null} */
  function changesWith(wanted) {
    const changes = [
      ...fields
        .filter(([, field], index) => field.value !== before[index])
        .map(([name, field]) => [name, field.value]),
      ...Object.entries({
        // A machine's tag that is taken off and typed again becomes the user's.
        add_tags: wanted.filter((tag) => !(tags.wasDropped(tag) ? entry.user_tags : entry.tags).includes(tag)),
        remove_tags: entry.tags.filter((tag) => !wanted.includes(tag)),
      }).filter(([, names]) => names.length > 0),
    ];
    return changes.length > 0 ? Object.fromEntries(changes) : null;
  }

  async function loadText() {
    view.textArea.hidden = false;
    const text = await textOf(entry);
    view.textArea.placeholder = text === null ? 'Its text cannot be read while the server is away.' : '';
    if (text === null) return;
    view.textArea.value = text;
    // As the field has it, which is with plain line feeds.
    before[0] = view.textArea.value;
    view.textArea.value = drafted.text ?? text;
    view.textArea.disabled = false;
  }

  function finish() {
    setDraft(key, null);
    close();
  }

  if (entry.kind === 'note') loadText();
  if (entry.kind === 'note' || entry.kind === 'file') view.titleInput.placeholder = TITLE_HINTS[entry.kind];
  view.tags.replaceWith(tags.root);
  get(`${pathOf('links', entry.subject_id)}/suggested-tags`).then(
    (/** @type {Page<{name: string}>} */ page) => tags.offer(page.items.map(({ name }) => name)),
    () => {}, // The form does without them.
  );
  view.root.dataset.draft = key;
  view.cancelButton.onclick = finish;
  view.root.addEventListener('keydown', (event) => event.key === 'Escape' && !event.isComposing && close());
  view.root.addEventListener('input', () => {
    const changes = changesWith(tags.peek());
    setDraft(key, changes && { title: titleOf(entry), changes });
  });
  onSubmit(view.editForm, async () => {
    const changes = changesWith(tags.value());
    if (changes) await edit(entry, changes);
    // More may have been typed while that was on its way.
    if (JSON.stringify(changes) === JSON.stringify(changesWith(tags.value()))) finish();
  });
  return { root: view.root, focus: () => view.titleInput.focus() };
}

/**
 * One for each unsaved edit whose form is not on show.
 * @param {() => void} onSettled
 */
export function draftReminders(onSettled) {
  const open = [...document.querySelectorAll('form')].map((form) => form.dataset.draft);
  return draftKeys(DRAFT)
    .filter((key) => !open.includes(key))
    .sort()
    .map((key) => {
      const resume = async () => {
        const form = editor(await get(pathOf('links', key.slice(DRAFT.length))), () => close());
        const close = showDialog('Edit', form.root);
        form.root.closest('dialog')?.addEventListener('close', onSettled);
      };
      const discard = () => {
        setDraft(key, null);
        onSettled();
      };
      const choices = [button('Continue', resume, 'small'), button('Discard', discard, 'small')];
      const text = make('p', '', `Unsaved changes to “${draftOf(key).title}”`);
      return make('div', 'notice draft writes', text, make('div', 'buttons apart', ...choices));
    });
}
