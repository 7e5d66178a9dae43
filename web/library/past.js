// The date control that shows the library as it was.
import { template } from '../core/dom.js';
import { DAY, dateOf, instantOf } from '../core/format.js';
import { navigate } from '../core/router.js';
import { currentFilter, libraryAddress } from './filter.js';

const CONTROL = template`
  <div class="notice past" data-icon="clock">
    <label>The library as it was on <input type="date" data-ref="dateInput" min="1990-01-01"></label>
    <div class="buttons apart">
      <button class="small" data-ref="earlierButton" data-repeats>Earlier</button>
      <button class="small" data-ref="laterButton" data-repeats>Later</button>
      <button class="small" data-ref="nowButton">Back to now</button>
    </div>
  </div>`;

/**
 * To the end of a day, or with '' to the present.
 * @param {string} date
 */
export function travelTo(date) {
  const filter = currentFilter();
  return navigate(libraryAddress({ ...filter, as_of: instantOf(date, 'end') }), {
    replace: !!(filter.as_of && date),
  });
}

export function pastControl() {
  const view = CONTROL();
  const input = view.dateInput;
  /** @param {number} days */
  const step = (days) => travelTo(new Date(input.valueAsNumber + days * DAY).toJSON()?.slice(0, 10) ?? '');
  input.onchange = () => input.value && input.checkValidity() && travelTo(input.value);
  view.earlierButton.onclick = () => step(-1);
  view.laterButton.onclick = () => step(1);
  view.nowButton.onclick = () => travelTo('');

  /** @param {string} as_of */
  const show = (as_of) => {
    view.root.hidden = !as_of;
    // Setting either again would interrupt someone who is typing the date.
    if (input.max !== dateOf(Date.now())) input.max = dateOf(Date.now());
    if (input.value !== dateOf(as_of)) input.value = dateOf(as_of);
    view.laterButton.disabled = input.value >= input.max;
  };
  return { root: view.root, input, show };
}
