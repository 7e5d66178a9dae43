import { button, make } from '../core/dom.js';

const SHOWN_MS = 4000;
const SHOWN_LONGER_MS = 12_000;

export const toasts = make('div', 'toasts');
toasts.setAttribute('role', 'status');

let timer = 0;
/** @type {(() => unknown) | undefined} */
let lastUndo;

/** Outlasts its toast, until the next one. */
export function undoLast() {
  const undo = lastUndo;
  lastUndo = undefined;
  toasts.replaceChildren();
  return undo?.();
}

/** @param {string} text @param {{undo?: () => unknown, failed?: boolean}} options */
export function toast(text, { undo, failed } = {}) {
  lastUndo = undo;
  const shown = make('div', failed ? 'toast failed' : 'toast', make('span', '', text));
  if (undo) shown.append(button('Undo', undoLast));
  toasts.replaceChildren(shown);
  clearTimeout(timer);
  timer = setTimeout(() => shown.remove(), undo || failed ? SHOWN_LONGER_MS : SHOWN_MS);
}
