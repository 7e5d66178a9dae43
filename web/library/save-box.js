// The library's "Paste a link" box. It is free again at once, and takes back whatever could not be saved.
import { ApiError } from '../core/api.js';
import { template, webAddress } from '../core/dom.js';
import { count, day, dotted } from '../core/format.js';
import { isTyping } from '../core/keys.js';
import { holdPage } from '../core/router.js';
import { toast } from '../parts/toast.js';
import { keepDraft } from './drafts.js';
import { justSaved } from './row.js';
import { findSaved, saveLink } from './save-link.js';
import { addressesIn } from './save-text.js';

const BOX = template`
  <form class="box add writes" data-ref="addForm" data-icon="plus">
    <input data-ref="urlInput" placeholder="Paste a link" aria-label="A link to save" inputmode="url"
           autocomplete="off" autocapitalize="none" required>
    <button class="primary small">Save</button>
  </form>`;

/** @typedef {{made: import('../core/changes.js').Made, had: Entry | null}} Saved */

/** @param {string} url @returns {Promise<Saved>} */
async function saveOne(url) {
  const had = await findSaved(url);
  const made = await saveLink({ url });
  if (made.answer) justSaved.add(made.answer.subject_id);
  return { made, had };
}

/** @param {Saved[]} saves */
function describe(saves) {
  const waiting = saves.filter(({ made }) => made.waiting).length;
  const known = saves.filter(({ made, had }) => !made.waiting && had && !had.trashed).length;
  const fresh = saves.length - waiting - known;
  if (saves.length === 1 && fresh)
    return saves[0].had ? 'Taken out of the trash' : (saves[0].made.answer?.warning ?? 'Saved');
  if (saves.length === 1 && known) return `Already saved on ${day(saves[0].had?.saved_at ?? '')}`;
  return dotted(
    fresh && `Saved ${count(fresh, 'link')}`,
    known && `${count(known, 'link')} already saved`,
    waiting && `${count(waiting, 'link')} waiting for the server`,
  );
}

/**
 * @param {object} library
 * @param {() => Promise<unknown>} library.showNewest
 * @param {(id: string, options?: {edit?: boolean}) => Promise<unknown>} library.showLink
 * @param {(text: string) => void} library.writeNote
 */
export function saveBox({ showNewest, showLink, writeNote }) {
  const { root, addForm, urlInput } = BOX();
  keepDraft('save box', urlInput);

  /** @param {string} text */
  function setText(text) {
    urlInput.value = text.trim();
    urlInput.dispatchEvent(new Event('input'));
  }

  /** @param {string} text */
  function moveToNote(text) {
    writeNote(text);
    setText('');
  }

  /** @param {Saved[]} saves @param {string} problem */
  function report(saves, problem) {
    const had = saves.length === 1 && !problem ? saves[0].had : null;
    const changes = saves.filter((save) => !save.had || save.had.trashed);
    const isProse = !!problem && saves.length === 0 && addressesIn(urlInput.value).length === 0;
    const asNote = isProse ? { label: 'Make it a note', run: () => moveToNote(urlInput.value) } : undefined;
    toast(dotted(describe(saves), problem), {
      failed: !!problem,
      undo: changes.length > 0 ? () => Promise.all(changes.map(({ made }) => made.undo())) : undefined,
      action: had ? { label: 'Edit', run: () => showLink(had.subject_id, { edit: true }) } : asNote,
    });
    if (saves.length === 0 || !root.isConnected) return;
    // Showing a link takes the focus, and the rest of the next address would be read as shortcuts.
    return had && !urlInput.value ? showLink(had.subject_id) : showNewest();
  }

  /** @param {string[]} urls */
  async function saveAll(urls) {
    const saves = [];
    let problem = '';
    for (const url of urls) {
      try {
        saves.push(await saveOne(url));
      } catch (error) {
        setText(`${urlInput.value} ${url}`);
        if (!(error instanceof ApiError)) throw error;
        problem = urls.length > 1 ? `${count(urls.indexOf(url) + 1 - saves.length, 'link')} not saved: ` : '';
        problem += error.message;
      }
    }
    return { saves, problem };
  }

  addForm.onsubmit = async (event) => {
    event.preventDefault();
    const text = urlInput.value;
    const found = addressesIn(text);
    setText('');
    // One address may have spaces in it, which the server knows how to read.
    const { saves, problem } = await holdPage(saveAll(found.length > 1 ? found : [text]));
    await report(saves, problem);
  };

  // An input would run the lines together.
  urlInput.onpaste = (event) => {
    const text = event.clipboardData?.getData('text').trim() ?? '';
    if (!/[\r\n]/.test(text)) return;
    event.preventDefault();
    const found = addressesIn(text);
    if (found.length === 0) return writeNote(text);
    urlInput.setRangeText('');
    setText([urlInput.value, ...found].join(' '));
  };

  /**
   * Links that are pasted anywhere go into the box, where Enter saves them.
   * @param {ClipboardEvent} event
   */
  function takePaste(event) {
    const found = addressesIn(event.clipboardData?.getData('text') ?? '').filter(webAddress);
    if (isTyping(event) || found.length === 0) return;
    event.preventDefault();
    setText([urlInput.value, ...found].join(' '));
    urlInput.focus();
  }

  return { root, input: urlInput, takePaste };
}
