// Asks which span of time to forget, shows what would go, and erases it.
import { get, send } from '../core/api.js';
import { make, onSubmit, say, template } from '../core/dom.js';
import { MINUTE, count, moment } from '../core/format.js';
import { refreshAll } from '../core/live.js';
import { showDialog } from './dialog.js';
import { toast } from './toast.js';

const FORM = template`
  <form data-ref="spanForm" class="fields">
    <label data-ref="source">What
      <select data-ref="sourceSelect">
        <option value="places">Places</option>
        <option value="listens">Listens</option>
        <option value="measurements">Measurements</option>
        <option value="calendar">Appointments</option>
      </select>
    </label>
    <label>From <input data-ref="sinceInput" type="datetime-local" required></label>
    <label>Until just before <input data-ref="untilInput" type="datetime-local" required></label>
    <div data-ref="plan" role="status" hidden></div>
    <p class="problem" data-ref="problem" role="alert" hidden></p>
    <div class="buttons">
      <button class="primary" data-ref="okButton"></button>
      <button type="button" data-ref="cancelButton">Cancel</button>
    </div>
  </form>`;

/** @typedef {{ events: number, more: boolean, since: string, until: string }} SpanPlan */

/** @param {Date} time */
const inputValue = (time) =>
  new Date(time.getTime() - time.getTimezoneOffset() * MINUTE).toJSON().slice(0, 16);

/** @param {number} days After today. */
const midnight = (days) => new Date(new Date().setHours(24 * days, 0, 0, 0));

/** @param {SpanPlan} plan */
const warning = ({ events, more, since, until }) =>
  `This erases ${more ? 'more than ' : ''}${count(events, 'event')} for good, from ${moment(since)} until just before ${moment(until)}. There is no undo.`;

/**
 * @param {object} [span] Today, of a source that the user chooses, unless it says otherwise.
 * @param {string} [span.of] A source, such as `places`, or the id of a subject.
 * @param {string} [span.name] What the heading calls that.
 * @param {Date} [span.since]
 * @param {Date} [span.until] Not included.
 */
export function askToForgetSpan(span = {}) {
  const { of, name = of, since = midnight(0), until = midnight(1) } = span;
  const view = FORM();
  /** @type {{ of: string, since: string, until: string } | null} Only what has been shown is erased. */
  let shown = null;
  let edits = 0;
  let pause = 0;

  function startOver() {
    shown = null;
    edits++;
    view.plan.hidden = true;
    say(view.problem, '');
    clearTimeout(pause);
    view.okButton.disabled = false;
    view.okButton.textContent = 'Show what would go';
  }

  async function showPlan() {
    const before = edits;
    const asked = {
      of: of ?? view.sourceSelect.value,
      since: view.sinceInput.value,
      until: view.untilInput.value,
    };
    /** @type {SpanPlan} */
    const plan = await get('/v1/forget', { ...asked, zone: Intl.DateTimeFormat().resolvedOptions().timeZone });
    if (edits !== before) return;
    shown = { of: asked.of, since: plan.since, until: plan.until };
    view.plan.replaceChildren(make('p', '', warning(plan)));
    view.plan.hidden = false;
    view.okButton.textContent = 'Erase';
    // A second press that was meant for the first question must not answer this one.
    view.okButton.disabled = true;
    view.cancelButton.focus();
    pause = setTimeout(() => (view.okButton.disabled = false), 600);
  }

  /** @param {object} agreed */
  async function erase(agreed) {
    const { erasing = true } = await send('POST', '/v1/forget', agreed);
    close();
    toast(erasing ? 'It is being erased' : 'Erased');
    refreshAll();
  }

  if (of) view.source.remove();
  view.sinceInput.value = inputValue(since);
  view.untilInput.value = inputValue(until);
  startOver();
  view.sinceInput.oninput = view.untilInput.oninput = view.sourceSelect.onchange = startOver;
  onSubmit(view.spanForm, () => (shown ? erase(shown) : showPlan()));
  const close = showDialog(name ? `Forget a span of ${name}` : 'Forget a span of time', view.root);
  view.cancelButton.onclick = close;
}
