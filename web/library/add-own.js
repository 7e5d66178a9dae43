// Adding notes and files to the library: by its two buttons, by pasting and by dropping.
import { undoChange } from '../core/api.js';
import { pickFiles, template } from '../core/dom.js';
import { count, dotted } from '../core/format.js';
import { isTyping } from '../core/keys.js';
import { may } from '../core/session.js';
import { showDialog } from '../parts/dialog.js';
import { toast } from '../parts/toast.js';
import { noteForm } from './note-form.js';
import { addressesIn } from './save-text.js';
import { sendFiles } from './uploads.js';

const BUTTONS = template`
  <div class="add-own writes">
    <button class="icon" data-ref="noteButton" data-icon="note" title="Write a note"></button>
    <button class="icon" data-ref="uploadButton" data-icon="upload" title="Upload files"></button>
    <input data-ref="fileInput" type="file" multiple hidden>
  </div>`;

/** @param {() => Promise<unknown>} showNewest */
export function addOwn(showNewest) {
  const { root, noteButton, uploadButton, fileInput } = BUTTONS();
  const show = () => root.isConnected && showNewest();
  const isFree = () => may('write') && !document.querySelector('dialog[open]');

  function writeNote(text = '') {
    const form = noteForm({ text }, (made) => {
      close();
      toast(made.waiting ? 'Note waiting for the server' : 'Note saved', { undo: made.undo });
      return show();
    });
    const close = showDialog('New note', form.root);
  }

  /** @param {File[]} files */
  async function uploadFiles(files) {
    const { receipts, failed, problem } = await sendFiles(files, {}, toast);
    const undo = () => Promise.all(receipts.map(({ correlation_id }) => undoChange(correlation_id)));
    toast(dotted(receipts.length && `Uploaded ${count(receipts.length, 'file')}`, problem), {
      failed: !!problem,
      undo: receipts.length > 0 ? undo : undefined,
      action: problem ? { label: 'Try again', run: () => uploadFiles(failed) } : undefined,
    });
    if (receipts.length > 0) await show();
  }

  /**
   * Text with addresses in it is for the box of links. Office programs put a picture of it beside any text.
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  function take(event, data) {
    const files = [...(data?.files ?? [])];
    const text = data?.getData('text') ?? '';
    const isPictureOfText = event.type === 'paste' && !!text.trim() && !!data?.types.includes('text/html');
    if (!isFree()) return;
    if (files.length > 0 && !isPictureOfText) {
      event.preventDefault();
      uploadFiles(files);
    } else if (text.trim() && !isTyping(event) && addressesIn(text).length === 0) {
      event.preventDefault();
      writeNote(text);
    }
  }

  /** @param {DragEvent} event */
  function allowDrop(event) {
    const isWanted = isFree() && !!event.dataTransfer?.types.includes('Files');
    if (isWanted) event.preventDefault();
    document.body.classList.toggle('dropping', isWanted);
  }

  /** @param {AbortSignal} signal */
  function watch(signal) {
    const endDrag = () => document.body.classList.remove('dropping');
    document.addEventListener('paste', (event) => take(event, event.clipboardData), { signal });
    document.addEventListener('dragover', allowDrop, { signal });
    document.addEventListener('dragleave', (event) => event.relatedTarget || endDrag(), { signal });
    document.addEventListener('drop', endDrag, { signal });
    document.addEventListener('drop', (event) => event.dataTransfer?.files.length && take(event, event.dataTransfer), { signal });
  }

  noteButton.onclick = () => writeNote();
  pickFiles(uploadButton, fileInput, uploadFiles);
  return { root, watch, writeNote };
}
