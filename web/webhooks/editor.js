// The form that makes or changes a webhook, and the dialog that shows its secret.
import { ApiError, pathOf, send } from '../core/api.js';
import { button, make, template } from '../core/dom.js';
import { copyable } from '../parts/copyable.js';
import { ask, showDialog } from '../parts/dialog.js';

const FORM = template`
  <div class="fields">
    <label>The receiver's address
      <input data-ref="urlInput" type="url" placeholder="https://example.com/hook" autocomplete="off" required>
    </label>
    <div class="webhook-types" data-ref="choices" role="group" aria-label="Send when"><p class="hint">Send when</p></div>
    <label>Other types of event
      <input data-ref="othersInput" placeholder="item.*, listen.recorded" autocomplete="off" autocapitalize="none" spellcheck="false">
    </label>
    <label>Only for links that match
      <input data-ref="searchInput" dir="auto" placeholder="Optional, such as #recipe" autocomplete="off" autocapitalize="none" spellcheck="false">
    </label>
    <label class="tick"><input data-ref="importsInput" type="checkbox"> Also send what imports bring</label>
    <label>Name <input data-ref="nameInput" dir="auto" placeholder="Optional" autocomplete="off"></label>
    <div class="buttons" data-ref="others" hidden></div>
  </div>`;

const COMMON_TYPES = {
  'link.added': 'A link is saved',
  'enrichment.completed': 'It has its tags and summary',
  'link.edited': 'It is edited, by you or by a rule',
  'link.trashed': 'It goes to the trash',
  'annotation.added': 'Something is highlighted',
};

/** @param {{name: string, secret: string}} made */
function showSecret({ name, secret }) {
  const advice = make('p', '', 'Copy it now: it is shown only once. With it, the receiver can check each signature.');
  showDialog(`The secret of “${name}”`, make('div', 'fields', advice, copyable('The secret', secret)));
}

/** @param {Webhook} webhook @param {() => Promise<unknown>} refresh */
function rarerActions({ subject_id, name }, refresh) {
  const path = pathOf('webhooks', subject_id);
  const rotate = () => send('POST', `${path}/rotate`).then(showSecret);
  const remove = () => send('DELETE', path).then(refresh);
  return {
    'New secret…': () => ask(`A new secret for “${name}”?`, 'The old one stops signing at once.', 'Replace it', rotate),
    'Remove…': () => ask(`Remove “${name}”?`, 'It is sent nothing more, not even what is waiting.', 'Remove', remove),
  };
}

/** @param {Webhook | null} webhook @param {() => Promise<unknown>} refresh */
export function editWebhook(webhook, refresh) {
  const view = FORM();
  const types = webhook?.event_types ?? ['link.added'];
  const boxes = Object.entries(COMMON_TYPES).map(([value, label]) => {
    const box = Object.assign(make('input', ''), { type: 'checkbox', value, checked: types.includes(value) });
    view.choices.append(make('label', 'tick', box, label));
    return box;
  });
  view.urlInput.value = webhook?.url ?? '';
  view.othersInput.value = types.filter((type) => !Object.hasOwn(COMMON_TYPES, type)).join(', ');
  view.searchInput.value = webhook?.q ?? '';
  view.importsInput.checked = webhook?.imports ?? false;
  view.nameInput.value = webhook?.name ?? '';

  const close = ask(webhook ? 'Edit the webhook' : 'New webhook', view.root, 'Save', async () => {
    const checked = boxes.filter((box) => box.checked).map((box) => box.value);
    const settings = {
      url: view.urlInput.value.trim(),
      event_types: [...new Set([...checked, ...view.othersInput.value.split(/[\s,]+/).filter(Boolean)])],
      q: view.searchInput.value.trim(),
      imports: view.importsInput.checked,
      name: view.nameInput.value.trim(),
    };
    if (!settings.event_types.length) throw new ApiError('Choose at least one type of event.', 400);
    if (webhook) await send('PATCH', pathOf('webhooks', webhook.subject_id), settings);
    else showSecret(await send('POST', '/v1/webhooks', settings));
    await refresh();
  });
  view.others.hidden = !webhook;
  for (const [label, act] of Object.entries(webhook ? rarerActions(webhook, refresh) : {}))
    view.others.append(button(label, () => (close(), act()), 'small'));
}
