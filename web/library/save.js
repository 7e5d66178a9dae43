// Where a phone's share sheet and the bookmarklet lead. Any site can link here, so it never saves by itself.
import { link, make, onSubmit, template } from '../core/dom.js';
import { day, dotted } from '../core/format.js';
import { param, setTitle } from '../core/router.js';
import { may, signOut } from '../core/session.js';
import { showDialog } from '../parts/dialog.js';
import { emptyState } from '../parts/empty.js';
import { tagField } from '../parts/tag-field.js';
import { readerAddress } from './describe.js';
import { editor } from './editor.js';
import { noteForm } from './note-form.js';
import { findSaved, saveLink } from './save-link.js';
import { addressesIn, readShared } from './save-text.js';
import { dropShare, filesForm, readShare } from './shared-own.js';

const SAVE = template`
  <div class="alone">
    <form data-ref="saveForm" class="card fields">
      <h1 class="brand"><img src="/assets/icon.svg" alt="">Save a link</h1>
      <label>Address <input data-ref="urlInput" inputmode="url" autocapitalize="none" required></label>
      <div class="notice" data-ref="known" role="status" hidden>
        <p><a data-ref="knownLink" dir="auto"></a><br><span data-ref="knownState" dir="auto"></span></p>
        <button type="button" class="small writes" data-ref="editButton">Edit</button>
      </div>
      <label>Title <input data-ref="titleInput" dir="auto" placeholder="Leave empty for the page's own"></label>
      <div data-ref="tags"></div>
      <label>Note <textarea data-ref="noteArea" dir="auto" rows="3"></textarea></label>
      <p class="problem" role="alert" hidden></p>
      <button class="primary">Save</button>
      <button type="button" class="quiet" data-ref="noteButton">Make it a note instead</button>
      <button type="button" class="quiet" data-ref="signOutButton">Sign out</button>
    </form>
  </div>`;

/** @param {{answer: any, waiting: boolean}} made @param {boolean} wasThere */
function confirmation({ answer, waiting }, wasThere) {
  const another = link('/save', '', 'Save another');
  if (waiting) return emptyState('clock', 'Waiting', 'It is saved once the server can be reached. ', another);
  const onward = [
    link(readerAddress(answer.subject_id), '', 'Read it now'),
    ', or go to ',
    link('/', '', 'the library'),
    '.',
  ];
  return emptyState('check', wasThere ? 'Saved again' : 'Saved', ...(may('read') ? onward : [another]));
}

/**
 * Shows the entry that the form's address already has.
 * @param {View} view
 */
async function showKnown(view) {
  const url = view.urlInput.value;
  const entry = await findSaved(url);
  if (url !== view.urlInput.value) return;
  view.known.hidden = !entry;
  if (!entry) return;
  view.knownLink.href = readerAddress(entry.subject_id);
  view.knownLink.textContent = entry.title || entry.url;
  view.knownState.textContent = dotted(
    entry.trashed ? 'In the trash; saving takes it out' : `Already saved on ${day(entry.saved_at)}`,
    entry.user_tags.join(', '),
  );
  view.editButton.onclick = () => {
    const done = () => {
      close();
      showKnown(view);
    };
    const close = showDialog('Edit', editor(entry, done).root);
  };
}

/**
 * @param {HTMLElement} main
 * @param {string} heading
 * @param {(onSaved: (made: {answer: any, waiting: boolean}) => unknown) => {root: HTMLElement, focus: () => void}} makeForm
 */
function showOwn(main, heading, makeForm) {
  const form = makeForm(async (made) => {
    await dropShare();
    form.root.replaceWith(confirmation(made, false));
  });
  form.root.classList.add('card');
  form.root.prepend(make('h1', 'brand', Object.assign(make('img', ''), { src: '/assets/icon.svg', alt: '' }), heading));
  setTitle(heading);
  main.replaceChildren(make('div', 'alone', form.root));
  form.focus();
}

/** @param {HTMLElement} main @param {{text: string, title: string}} given */
const showNoteForm = (main, given) => showOwn(main, 'Write a note', (onSaved) => noteForm(given, onSaved));

/** @param {HTMLElement} main @param {{url: string, title: string, text: string}} share */
function showLinkForm(main, share) {
  const view = SAVE();
  const tags = tagField(
    param('tags')
      .split(/[\s,]+/)
      .filter(Boolean),
  );
  const shared = readShared(share);
  view.urlInput.value = shared.url;
  view.titleInput.value = shared.title;
  view.noteArea.value = shared.note || param('notes');
  const pageTitle = view.titleInput.value;
  view.tags.replaceWith(tags.root);
  view.urlInput.onchange = () => showKnown(view);
  onSubmit(view.saveForm, async () => {
    const title = view.titleInput.value;
    const made = await saveLink({
      url: view.urlInput.value,
      // Only a title that the user typed is theirs.
      [title === pageTitle ? 'page_title' : 'title']: title,
      note: view.noteArea.value,
      tags: tags.value(),
    });
    await dropShare();
    view.saveForm.replaceWith(confirmation(made, !view.known.hidden));
    if (!made.waiting && new URLSearchParams(location.search).has('auto_close')) close();
  });
  view.noteButton.onclick = () => {
    const typed = [view.urlInput.value, view.noteArea.value].join('\n').trim();
    showNoteForm(main, !share.url && share.text ? share : { text: typed, title: view.titleInput.value });
  };
  // A browser that may not read has no settings to sign out from.
  view.signOutButton.hidden = may('read');
  view.signOutButton.onclick = signOut;
  setTitle('Save a link');
  main.append(view.root);
  (view.urlInput.value ? tags.input : view.urlInput).focus();
  showKnown(view);
}

/** @type {OpenScreen} */
export async function open(main, signal) {
  const share = await readShare();
  const { url, text, files } = share;
  signal.throwIfAborted();
  if (files.length > 0)
    showOwn(main, 'Save files', (onSaved) => filesForm(files, text, (answer) => onSaved({ answer, waiting: false })));
  else if (param('write') || (!url && text.trim() && addressesIn(text).length === 0)) showNoteForm(main, share);
  else showLinkForm(main, share);
}
