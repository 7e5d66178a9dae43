// The settings of one feed.
import { pathOf, send } from '../core/api.js';
import { onSubmit, template } from '../core/dom.js';
import { refreshAll } from '../core/live.js';
import { showDialog } from '../parts/dialog.js';
import { tagField } from '../parts/tag-field.js';
import { toast } from '../parts/toast.js';
import { undo } from './decisions.js';
import { checkNow } from './subscribe.js';

const SETTINGS = template`
  <form class="fields" data-ref="settingsForm">
    <label>Name <input data-ref="titleInput" dir="auto"></label>
    <label>Address <input data-ref="urlInput" inputmode="url" autocapitalize="none" spellcheck="false" required></label>
    <label class="tick" data-ref="saving"><input type="checkbox" data-ref="saveInput">Save all its new items to the library</label>
    <p class="problem" role="alert" hidden></p>
    <div class="buttons">
      <button class="primary" autofocus>Save</button>
      <button type="button" data-ref="checkButton">Check now</button>
      <button type="button" class="quiet apart" data-ref="unsubscribeButton">Unsubscribe</button>
    </div>
  </form>`;

/** @param {Subscription} feed */
export function showSettings(feed) {
  const view = SETTINGS();
  const path = pathOf('feeds', feed.subject_id);
  const tags = tagField(feed.tags, 'Tags for the items that are saved');
  const read = () => ({
    title: view.titleInput.value.trim(),
    url: view.urlInput.value.trim(),
    tags: tags.value(),
    save: view.saveInput.checked,
  });
  view.titleInput.value = feed.custom_title ?? '';
  view.titleInput.placeholder = feed.custom_title ? 'The feed’s own' : feed.title;
  view.urlInput.value = feed.url ?? '';
  view.saveInput.checked = feed.save;
  view.saving.before(tags.root);
  const before = Object.values(read()).map(String);
  const close = showDialog(feed.title, view.root);

  /** @param {string} message @param {Receipt} receipt */
  function finish(message, receipt) {
    close();
    toast(message, { undo: () => undo(receipt) });
    refreshAll();
  }
  onSubmit(view.settingsForm, async () => {
    // Only what was changed here: the feed may have moved meanwhile.
    const changes = Object.entries(read()).filter(([, value], index) => String(value) !== before[index]);
    if (changes.length) finish('Feed changed', await send('PATCH', path, Object.fromEntries(changes)));
    else close();
  });
  view.checkButton.onclick = () => {
    close();
    return checkNow(feed);
  };
  view.unsubscribeButton.onclick = () => {
    // A refusal shows as a toast, which the dialog would cover.
    close();
    return send('DELETE', path).then((receipt) => finish(`Unsubscribed from ${feed.title}`, receipt));
  };
}
