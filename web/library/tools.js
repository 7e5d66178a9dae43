// The buttons that act on one link, and the keys that do the same.
import { template } from '../core/dom.js';
import { toggle, trashOrRestore } from './actions.js';

const TOOLS = template`
  <div class="tools writes">
    <button class="icon" data-ref="readButton" data-icon="check" title="Read"></button>
    <button class="icon" data-ref="pinnedButton" data-icon="pin" title="Pinned"></button>
    <button class="icon" data-ref="archivedButton" data-icon="archive" title="Archived"></button>
    <button class="icon" data-ref="editButton" data-icon="edit" title="Edit"></button>
    <button class="icon" data-ref="trashButton" data-icon="trash" title="Move to the trash"></button>
    <button class="small" data-ref="restoreButton" data-icon="restore">Restore</button>
  </div>`;

/** @param {Entry} entry @param {() => void} onEdit */
export function linkTools(entry, onEdit) {
  const view = TOOLS();
  for (const flag of /** @type {const} */ (['read', 'pinned', 'archived'])) {
    view[`${flag}Button`].ariaPressed = String(entry[flag]);
    view[`${flag}Button`].onclick = () => toggle(entry, flag);
  }
  view.editButton.onclick = onEdit;
  view.trashButton.onclick = view.restoreButton.onclick = () => trashOrRestore(entry);
  if (entry.trashed) view.root.replaceChildren(view.restoreButton);
  else view.restoreButton.remove();
  return view.root;
}

/**
 * @param {() => Element | undefined} scope What holds the buttons. Where they are hidden, the keys do nothing.
 * @returns {import('../core/keys.js').Bindings}
 */
export function toolKeys(scope) {
  /** @param {...string} names */
  const press =
    (...names) =>
    () => {
      const target = scope()?.querySelector(names.map((name) => `[data-ref=${name}]`).join());
      if (target instanceof HTMLElement && target.offsetParent) target.click();
    };
  return {
    v: ['Open the original', press('originalLink')],
    e: ['Edit', press('editButton')],
    m: ['Mark read or unread', press('readButton')],
    p: ['Pin or unpin', press('pinnedButton')],
    a: ['Archive or bring back', press('archivedButton')],
    d: ['Trash or restore', press('trashButton', 'restoreButton')],
  };
}
