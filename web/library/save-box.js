// The library's "Paste a link" box.
import { send } from '../core/api.js';
import { onSubmit, template, webAddress } from '../core/dom.js';
import { isTyping } from '../core/keys.js';
import { toast } from '../parts/toast.js';
import { justSaved } from './row.js';

const BOX = template`
  <form class="box add writes" data-ref="addForm" data-icon="plus">
    <input data-ref="urlInput" placeholder="Paste a link" aria-label="A link to save" inputmode="url"
           autocomplete="off" autocapitalize="none" required>
    <button class="primary small">Save</button>
  </form>`;

/**
 * @param {object} library
 * @param {() => Promise<unknown>} library.showNewest
 * @param {(id: string, options?: {edit?: boolean}) => Promise<unknown>} library.showLink
 */
export function saveBox({ showNewest }) {
  const view = BOX();

  async function save() {
    const { subject_id, warning } = await send('POST', '/v1/links', {
      url: view.urlInput.value,
      source_context: 'web',
    });
    justSaved.add(subject_id);
    view.urlInput.value = '';
    toast(warning ?? 'Saved');
    await showNewest();
  }

  /**
   * A link that is pasted anywhere goes into the box, where Enter saves it.
   * @param {ClipboardEvent} event
   */
  function takePaste(event) {
    const text = event.clipboardData?.getData('text').trim() ?? '';
    if (isTyping(event) || !webAddress(text)) return;
    event.preventDefault();
    view.urlInput.value = text;
    view.urlInput.focus();
  }

  onSubmit(view.addForm, save);
  return { root: view.root, input: view.urlInput, takePaste };
}
