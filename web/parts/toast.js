import { ApiError } from '../core/api.js';
import { button, make } from '../core/dom.js';

const SHOWN_MS = 4000;
const SHOWN_LONGER_MS = 12_000;

export const toasts = make('div', 'toasts');
toasts.setAttribute('role', 'status');

let timer = 0;
/** @type {(() => unknown) | undefined} */
let lastUndo;

/** Outlasts its toast, until the next that is not about a failure. The window hears `undone`. */
export async function undoLast() {
  const undo = lastUndo;
  if (!undo) return;
  const shown = toast('Undoing…');
  try {
    await undo();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    toast(`Not undone. ${error.message}`, { undo, failed: true });
    return;
  }
  if (shown.isConnected) toast('Undone');
  dispatchEvent(new Event('undone'));
}

/**
 * @param {string} text
 * @param {{undo?: () => unknown, action?: {label: string, run: () => unknown}, failed?: boolean}} options
 */
export function toast(text, { undo, action, failed } = {}) {
  if (undo || !failed) lastUndo = undo;
  const shown = make('div', failed ? 'toast failed' : 'toast', make('span', '', text));
  if (action) shown.append(button(action.label, () => (shown.remove(), action.run())));
  if (undo) shown.append(button('Undo', undoLast));
  toasts.replaceChildren(shown);
  clearTimeout(timer);
  // An undo that failed has to wait for the network, however long that takes.
  if (undo && failed) shown.append(button('Dismiss', () => shown.remove()));
  else timer = setTimeout(() => shown.remove(), undo || action || failed ? SHOWN_LONGER_MS : SHOWN_MS);
  return shown;
}
