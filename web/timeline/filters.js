import { address } from '../core/api.js';
import { navigate, param } from '../core/router.js';

/**
 * Keeps a form's named fields in the address, and calls `show` with their values now and at each change.
 * @param {HTMLFormElement} form
 * @param {(values: Record<string, string>) => unknown} show
 * @returns {() => void} For the router.
 */
export function bindFilters(form, show) {
  const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll('[name]')]);
  const defaults = fields.map((field) => field.value);
  const values = () => Object.fromEntries(fields.map((field) => [field.name, field.value.trim()]));
  const update = () => {
    fields.forEach((field, index) => {
      const value = param(field.name) || defaults[index];
      if (field.value !== value) field.value = value;
    });
    show(values());
  };
  form.onchange = form.onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (form.checkValidity()) navigate(address(location.pathname, values()), { replace: true });
  };
  update();
  return update;
}
