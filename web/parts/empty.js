import { make } from '../core/dom.js';
import { icon } from '../core/icons.js';

/** @param {string} glyph @param {string} heading @param {...(Node | string)} advice */
export const emptyState = (glyph, heading, ...advice) =>
  make('div', 'empty', icon(glyph), make('h2', '', heading), make('p', '', ...advice));
