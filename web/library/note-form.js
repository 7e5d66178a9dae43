// The form for a new note. What is typed is a draft until it is saved, and then waits for the server if need be.
import { change } from '../core/changes.js';
import { onSubmit, template } from '../core/dom.js';
import { tagField } from '../parts/tag-field.js';
import { keepDraft } from './drafts.js';

const FORM = template`
  <form data-ref="noteForm" class="fields">
    <textarea data-ref="textArea" class="note-text" dir="auto" rows="8" aria-label="The note" required
              placeholder="Write in Markdown, or just write"></textarea>
    <label>Title <input data-ref="titleInput" dir="auto" placeholder="Leave empty for the first line"></label>
    <div data-ref="tags"></div>
    <p class="problem" role="alert" hidden></p>
    <button class="primary">Save</button>
  </form>`;

/** @param {HTMLInputElement | HTMLTextAreaElement} field @param {string} text */
function setValue(field, text) {
  field.value = text;
  field.dispatchEvent(new Event('input'));
}

/**
 * @param {{text?: string, title?: string}} given Joins the draft, if there is one.
 * @param {(made: import('../core/changes.js').Made) => unknown} onSaved
 */
export function noteForm({ text = '', title = '' }, onSaved) {
  const { root, noteForm: form, textArea, titleInput, tags: place } = FORM();
  const drafts = [keepDraft('note', textArea), keepDraft('note title', titleInput)];
  const tags = tagField([]);
  place.replaceWith(tags.root);
  if (!textArea.value.includes(text)) setValue(textArea, [textArea.value, text].filter(Boolean).join('\n\n'));
  if (title && !titleInput.value) setValue(titleInput, title);
  onSubmit(form, async () => {
    const fields = { text: textArea.value, title: titleInput.value, tags: tags.value(), source_context: 'web' };
    // Whatever was typed from now on would go with the form.
    textArea.readOnly = titleInput.readOnly = true;
    const made = await change('POST', '/v1/notes', fields).finally(
      () => (textArea.readOnly = titleInput.readOnly = false),
    );
    for (const drop of drafts) drop();
    await onSaved(made);
  });
  return { root, focus: () => textArea.focus() };
}
