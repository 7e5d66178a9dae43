// What a phone shares that is no link: files, or text for a note.
import { ApiError } from '../core/api.js';
import { make, onSubmit, say, template } from '../core/dom.js';
import { dotted, size } from '../core/format.js';
import { param } from '../core/router.js';
import { tagField } from '../parts/tag-field.js';
import { sendFiles } from './uploads.js';

// Where the service worker leaves the last share.
const CACHE = 'shared';
const SHARE = '/shared';

const FILES = template`
  <form data-ref="filesForm" class="fields">
    <ul class="addresses" data-ref="names"></ul>
    <div data-ref="tags"></div>
    <label>Note <textarea data-ref="noteArea" dir="auto" rows="3"></textarea></label>
    <p class="hint" data-ref="progress" role="status" hidden></p>
    <p class="problem" role="alert" hidden></p>
    <button class="primary">Save</button>
  </form>`;

/** What the address says, or the share that it stands for. */
export async function readShare() {
  const kept = param('shared') && (await window.caches?.match(SHARE, { cacheName: CACHE }));
  const form = kept ? await kept.formData() : new URLSearchParams(location.search);
  const [url, title, text] = ['url', 'title', 'text'].map((name) => String(form.get(name) ?? '').replaceAll('\r\n', '\n'));
  const files = [...form.getAll('files')].flatMap((file) => (file instanceof File && file.name ? file : []));
  return { url, title, text, files };
}

export const dropShare = async () => param('shared') && window.caches?.delete(CACHE);

/**
 * Sending again leaves out those that arrived.
 * @param {File[]} shared
 * @param {string} note
 * @param {(last: import('./uploads.js').Receipt) => unknown} onSaved
 */
export function filesForm(shared, note, onSaved) {
  const view = FILES();
  const tags = tagField([]);
  let files = shared;
  const list = () => view.names.replaceChildren(...files.map((file) => make('li', '', dotted(file.name, size(file.size)))));
  view.tags.replaceWith(tags.root);
  view.noteArea.value = note;
  list();
  onSubmit(view.filesForm, async () => {
    const fields = { tag: tags.value(), note: view.noteArea.value };
    const { receipts, failed, problem } = await sendFiles(files, fields, (news) => say(view.progress, news));
    say(view.progress, '');
    files = failed;
    list();
    if (problem) throw new ApiError(problem, 0);
    await onSaved(receipts[receipts.length - 1]);
  });
  return { root: view.root, focus: () => tags.input.focus() };
}
