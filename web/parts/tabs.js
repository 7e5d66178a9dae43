import { ApiError } from '../core/api.js';
import { link, make, markCurrent } from '../core/dom.js';
import { setTitle } from '../core/router.js';

/**
 * A screen with a panel for each /<screen>/<tab>.
 * @param {string} heading
 * @param {Record<string, [label: string, open: OpenScreen]>} tabs The first is the default.
 * @returns {OpenScreen}
 */
export const tabbedScreen = (heading, tabs) => (main, signal, argument) => {
  const chosen = argument || Object.keys(tabs)[0];
  if (!Object.hasOwn(tabs, chosen)) throw new ApiError('There is no such page.', 404);
  const links = Object.entries(tabs).map(([name, [label]]) => {
    const anchor = link(`/${heading.toLowerCase()}/${name}`, '', label);
    markCurrent(anchor, name === chosen);
    return anchor;
  });
  const [label, open] = tabs[chosen];
  const panel = make('div', 'panel');
  setTitle(label);
  main.append(make('div', 'page', make('h1', '', heading), make('nav', 'tabs', ...links), panel));
  main.querySelector('.tabs [aria-current=page]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  return open(panel, signal, '');
};
