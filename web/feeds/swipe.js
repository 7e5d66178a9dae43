// A row that a finger pushes aside. The style sheet leaves only up and down to the browser.

const SLACK_PX = 12;
const FAR_ENOUGH = 0.3;

/**
 * @param {HTMLElement} row Has `--pushed`, `data-swipe` and, once letting go would act, the class `armed`.
 * @param {Record<'left' | 'right', (() => unknown) | undefined>} actions
 */
export function onSwipe(row, actions) {
  /** @type {number | null} */
  let from = null;
  /** @param {number} by */
  const push = (by) => {
    const side = by > 0 ? 'right' : 'left';
    const action = Math.abs(by) > SLACK_PX ? actions[side] : undefined;
    const armed = !!action && Math.abs(by) > FAR_ENOUGH * row.offsetWidth;
    row.style.setProperty('--pushed', `${action ? by : 0}px`);
    row.dataset.swipe = action ? side : '';
    row.classList.toggle('armed', armed);
    return armed ? action : undefined;
  };
  row.onpointerdown = (event) => {
    from = event.pointerType === 'touch' && event.isPrimary ? event.clientX : null;
    push(0);
  };
  row.onpointermove = (event) => from === null || push(event.clientX - from);
  row.onpointerup = row.onpointercancel = (event) => {
    const action = from !== null && event.type === 'pointerup' ? push(event.clientX - from) : undefined;
    from = null;
    push(0);
    action?.();
  };
}
