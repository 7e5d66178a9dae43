import { make } from '../core/dom.js';
import { prefer, preferences } from '../core/preferences.js';

/**
 * Radio buttons in a row, for one preference.
 * @param {string} label
 * @param {string} name
 * @param {string[]} values
 */
export function choice(label, name, values) {
  const options = values.map((value) => {
    const checked = preferences[name] === value;
    const onchange = () => prefer(name, value);
    return make(
      'label',
      '',
      Object.assign(make('input', ''), { type: 'radio', name, value, checked, onchange }),
      value,
    );
  });
  return make('fieldset', 'choice', make('legend', '', label), make('div', '', ...options));
}

export const themeChoice = () => choice('Theme', 'theme', ['auto', 'light', 'dark']);
