import { make } from '../core/dom.js';

/**
 * A row of a list in the settings.
 * @param {Node | string} name
 * @param {string} detail
 * @param {...(Node | string)} controls
 */
export const line = (name, detail, ...controls) =>
  make(
    'li',
    '',
    make('div', '', make('strong', '', name), make('p', 'hint', detail)),
    make('div', 'buttons apart', ...controls),
  );

/** @param {string} label @param {string} value */
export const stat = (label, value) => make('div', '', make('span', '', label), make('strong', '', value));
