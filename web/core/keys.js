// Keyboard shortcuts. "g l" is g and then l. Here and everywhere else, one gesture acts once.
import { preferences } from './preferences.js';

/** @typedef {Record<string, [description: string, run: () => unknown, held?: 'repeats']>} Bindings */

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
  if (!event.repeat || binding[2]) binding[1]();
});

/**
 * The rest of a double click or a held key would land on whatever took the place of its target: the next row,
 * or the screen before. Text is selected on mousedown, which is left alone.
 * @param {MouseEvent | KeyboardEvent} event
 */
function dropRepetition(event) {
  const within = (/** @type {string} */ selector) =>
    event.target instanceof Element && !!event.target.closest(selector);
  const repeated =
    event instanceof KeyboardEvent
      ? event.repeat && (event.key === 'Escape' || (event.key === 'Enter' && !within('textarea')))
      : event.detail > 1;
  if (!repeated || within('[data-repeats]')) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener('click', dropRepetition, { capture: true });
addEventListener('keydown', dropRepetition, { capture: true });
