import { onSubmit, template } from '../core/dom.js';
import { tagField } from '../parts/tag-field.js';
import { edit } from './actions.js';

const EDITOR = template`
  <form class="editor fields" data-ref="editForm">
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

/**
 * Sends only what was changed, so that it undoes nothing done meanwhile.
 * @param {Entry} entry
 * @param {() => void} close
 */
export function editor(entry, close) {
  const view = EDITOR();
  const tags = tagField(entry.tags);
  const fields = Object.entries({
    title: view.titleInput,
    note: view.noteArea,
    description: view.descriptionArea,
    visibility: view.visibilitySelect,
  });
  for (const [key, field] of fields) field.value = entry[/** @type {'title'} */ (key)] ?? '';
  const before = fields.map(([, field]) => field.value);
  view.tags.replaceWith(tags.root);
  view.cancelButton.onclick = close;
  view.root.addEventListener('keydown', (event) => event.key === 'Escape' && close());

  onSubmit(view.editForm, async () => {
    const wanted = tags.value();
    const changes = [
      ...fields
        .filter(([, field], index) => field.value !== before[index])
        .map(([key, field]) => [key, field.value]),
      ...Object.entries({
        add_tags: wanted.filter((tag) => !entry.tags.includes(tag)),
        remove_tags: entry.tags.filter((tag) => !wanted.includes(tag)),
      }).filter(([, names]) => names.length > 0),
    ];
    if (changes.length > 0) await edit(entry, Object.fromEntries(changes));
    close();
  });
  return { root: view.root, focus: () => view.titleInput.focus() };
}
