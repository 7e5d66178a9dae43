// Where a phone's share sheet and the bookmarklet lead. Any site can link here, so it never saves by itself.
import { send } from '../core/api.js';
import { link, onSubmit, template } from '../core/dom.js';
import { param, setTitle } from '../core/router.js';
import { may, signOut } from '../core/session.js';
import { emptyState } from '../parts/empty.js';
import { tagField } from '../parts/tag-field.js';
import { readerAddress } from './describe.js';

const SAVE = template`
  <div class="alone">
    <form data-ref="saveForm" class="card fields">
      <h1 class="brand"><img src="/assets/icon.svg" alt="">Save a link</h1>
      <label>Address <input data-ref="urlInput" inputmode="url" autocapitalize="none" required></label>
      <label>Title <input data-ref="titleInput" dir="auto" placeholder="Leave empty for the page's own"></label>
      <div data-ref="tags"></div>
      <label>Note <textarea data-ref="noteArea" dir="auto" rows="3"></textarea></label>
      <p class="problem" role="alert" hidden></p>
      <button class="primary">Save</button>
      <button type="button" class="quiet" data-ref="signOutButton">Sign out</button>
    </form>
  </div>`;

/** @param {string} id */
function confirmation(id) {
  const onward = [
    link(readerAddress(id), '', 'Read it now'),
    ', or go to ',
    link('/', '', 'the library'),
    '.',
  ];
  return emptyState('check', 'Saved', ...(may('read') ? onward : [link('/save', '', 'Save another')]));
}

/** @type {OpenScreen} */
export function open(main) {
  const view = SAVE();
  const tags = tagField(
    param('tags')
      .split(/[\s,]+/)
      .filter(Boolean),
  );
  // Most Android apps share the address inside the text, where the server will find it.
  view.urlInput.value = param('url') || param('text');
  view.titleInput.value = param('title');
  view.noteArea.value = param('url') ? param('text') || param('notes') : '';
  view.tags.replaceWith(tags.root);
  onSubmit(view.saveForm, async () => {
    const { subject_id } = await send('POST', '/v1/links', {
      url: view.urlInput.value,
      title: view.titleInput.value,
      note: view.noteArea.value,
      tags: tags.value(),
      source_context: 'web',
    });
    view.saveForm.replaceWith(confirmation(subject_id));
    if (new URLSearchParams(location.search).has('auto_close')) close();
  });
  // A browser that may not read has no settings to sign out from.
  view.signOutButton.hidden = may('read');
  view.signOutButton.onclick = signOut;
  setTitle('Save a link');
  main.append(view.root);
  (view.urlInput.value ? tags.input : view.urlInput).focus();
}
