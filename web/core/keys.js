// Keyboard shortcuts. "g l" is g and then l.
import { preferences } from './preferences.js';

/** @typedef {Record<string, [description: string, run: () => unknown]>} Bindings */

/** @type {Map<string, Bindings>} Those in force, by their heading in the help. */
export const shortcuts = new Map();
let prefix = '';

/** @param {AbortSignal | null} signal @param {string} heading @param {Bindings} bindings */
export function bindKeys(signal, heading, bindings) {
  if (signal?.aborted) return;
  shortcuts.set(heading, bindings);
  signal?.addEventListener('abort', () => shortcuts.delete(heading));
}

/** @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element &&
  !!target.closest('input:not([type=checkbox]), textarea, select, dialog, .editor');

addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event) || preferences.shortcuts === 'off')
    return;
  const key = prefix + event.key;
  prefix = key === 'g' ? 'g ' : '';
  const binding = [...shortcuts.values()].find((bindings) => Object.hasOwn(bindings, key))?.[key];
  if (!binding) return;
  event.preventDefault();
  binding[1]();
});
