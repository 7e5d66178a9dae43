// Links in the sidebar that fold. This browser remembers which are open.
import { button, make } from '../core/dom.js';

/**
 * @typedef {object} Branch
 * @property {string} key
 * @property {string} name
 * @property {HTMLAnchorElement} anchor
 * @property {Branch[]} children
 */

const REMEMBERED = 'branches';

/** @type {Record<string, boolean>} */
const chosen = JSON.parse(localStorage.getItem(REMEMBERED) ?? '{}');

/** @param {Branch} branch @returns {boolean} */
const holdsCurrent = ({ children }) =>
  children.some((child) => child.anchor.getAttribute('aria-current') === 'page' || holdsCurrent(child));

/** @param {Branch} branch @param {boolean} openAtFirst */
function drawBranch(branch, openAtFirst) {
  const row = make('div', 'twig', branch.anchor);
  if (branch.children.length === 0) return make('li', '', row);
  const children = drawTree(branch.children, openAtFirst);
  /** @param {boolean} open */
  const show = (open) => {
    children.hidden = !open;
    fold.ariaExpanded = String(open);
  };
  const fold = button(
    '',
    () => {
      show((chosen[branch.key] = children.hidden));
      localStorage.setItem(REMEMBERED, JSON.stringify(chosen));
    },
    'fold',
  );
  fold.ariaLabel = `Under ${branch.name}`;
  row.prepend(fold);
  show(holdsCurrent(branch) || (chosen[branch.key] ?? openAtFirst));
  return make('li', '', row, children);
}

/** @param {Branch[]} branches @param {boolean} openAtFirst @returns {HTMLElement} */
export const drawTree = (branches, openAtFirst) =>
  make('ul', 'tree', ...branches.map((branch) => drawBranch(branch, openAtFirst)));
