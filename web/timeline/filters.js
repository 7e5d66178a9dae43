import { address, get, pathOf } from '../core/api.js';
import { link, make } from '../core/dom.js';
import { navigate, param } from '../core/router.js';

/**
 * For a Feed: the pages of a collection, or the one item that `only` names.
 * @param {string} collection
 * @returns {(params: Params, signal: AbortSignal) => Promise<Page<any>>}
 */
export const pagesOf =
  (collection) =>
  async ({ only, ...params }, signal) =>
    only
      ? { items: [await get(pathOf(collection, String(only)), {}, signal)], next: null }
      : get(`/v1/${collection}`, params, signal);

/**
 * Keeps a form's named fields in the address, and calls `show` with their values now and at each change.
 * While the address names `only` one item, as a search's result does, the form gives way to a link to them all.
 * @param {HTMLFormElement} form
 * @param {(values: Record<string, string>) => unknown} show
 * @returns {() => void} For the router.
 */
export function bindFilters(form, show) {
  const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll('[name]')]);
  const defaults = fields.map((field) => field.value);
  const values = () => Object.fromEntries(fields.map((field) => [field.name, field.value.trim()]));
  const toAll = make('p', 'notice', 'This is the one that you picked.', link(location.pathname, '', 'Show all'));
  form.before(toAll);
  const update = () => {
    const only = param('only');
    form.hidden = !!only;
    toAll.hidden = !only;
    fields.forEach((field, index) => {
      const value = param(field.name) || defaults[index];
      if (field.value !== value) field.value = value;
    });
    show({ ...values(), only });
  };
  form.onchange = form.onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (form.checkValidity()) navigate(address(location.pathname, values()), { replace: true });
  };
  update();
  return update;
}
