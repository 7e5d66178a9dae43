// The form that makes or changes a rule.
import { pathOf, send } from '../core/api.js';
import { template } from '../core/dom.js';
import { ask } from '../parts/dialog.js';
import { tagField } from '../parts/tag-field.js';
import { previewOf } from './preview.js';

const FORM = template`
  <div class="fields">
    <label>When a link comes to match
      <input data-ref="searchInput" dir="auto" placeholder="site:github.com" autocomplete="off" autocapitalize="none" spellcheck="false" required>
    </label>
    <div data-ref="preview"></div>
    <div data-ref="added"></div>
    <details class="rule-others" data-ref="moreDetails">
      <summary>Other changes</summary>
      <div class="fields">
        <div data-ref="removed"></div>
        <div class="rule-flags">
          <label>Reading <select data-ref="readSelect">
            <option value="">Leave</option><option value="true">Mark as read</option><option value="false">Mark as unread</option>
          </select></label>
          <label>Archive <select data-ref="archivedSelect">
            <option value="">Leave</option><option value="true">Archive</option><option value="false">Unarchive</option>
          </select></label>
          <label>Pin <select data-ref="pinnedSelect">
            <option value="">Leave</option><option value="true">Pin</option><option value="false">Unpin</option>
          </select></label>
          <label>Sharing <select data-ref="visibilitySelect">
            <option value="">Leave</option><option value="private">Make private</option>
          </select></label>
        </div>
        <label>Note, if it has none <textarea data-ref="noteArea" dir="auto" rows="2"></textarea></label>
      </div>
    </details>
    <label>Name <input data-ref="nameInput" dir="auto" placeholder="Optional" autocomplete="off"></label>
  </div>`;

/**
 * @param {Rule | null} rule
 * @param {(stored: Rule) => unknown} onStored
 */
export function editRule(rule, onStored) {
  const view = FORM();
  /** @type {RuleChanges} */
  const before = rule?.changes ?? {};
  const { add_tags, ...others } = before;
  const added = tagField(add_tags ?? [], 'Add these tags');
  const removed = tagField(others.remove_tags ?? [], 'Take these tags off');
  const flags = Object.entries({ read: view.readSelect, archived: view.archivedSelect, pinned: view.pinnedSelect });
  for (const [key, select] of flags) select.value = String(others[/** @type {'read'} */ (key)] ?? '');
  view.searchInput.value = rule?.q ?? '';
  view.nameInput.value = rule?.name ?? '';
  view.visibilitySelect.value = others.visibility ?? '';
  view.noteArea.value = others.note ?? '';
  view.moreDetails.toggleAttribute('open', Object.keys(others).length > 0);
  view.preview.replaceWith(previewOf(view.searchInput));
  view.added.replaceWith(added.root);
  view.removed.replaceWith(removed.root);

  /** A title or a description, for which the form has no field, stays. */
  const changes = () => ({
    ...others,
    ...Object.fromEntries(flags.map(([key, { value }]) => [key, value ? value === 'true' : undefined])),
    add_tags: added.value(),
    remove_tags: removed.value(),
    visibility: view.visibilitySelect.value || undefined,
    note: view.noteArea.value.trim() || undefined,
  });

  ask(rule ? 'Edit the rule' : 'New rule', view.root, 'Save', async () => {
    const body = { name: view.nameInput.value, q: view.searchInput.value, changes: changes() };
    const path = rule ? pathOf('rules', rule.subject_id) : '/v1/rules';
    onStored(await send(rule ? 'PATCH' : 'POST', path, body));
  });
}
