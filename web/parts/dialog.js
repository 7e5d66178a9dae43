import { make, onSubmit, template } from '../core/dom.js';

const DIALOG = template`
  <dialog data-ref="modalDialog" aria-labelledby="dialog-heading">
    <header>
      <h2 id="dialog-heading" data-ref="heading"></h2>
      <button class="icon" data-ref="closeButton" data-icon="close" title="Close"></button>
    </header>
  </dialog>`;

const QUESTION = template`
  <form data-ref="questionForm" class="fields">
    <p class="problem" role="alert" hidden></p>
    <div class="buttons">
      <button class="primary" data-ref="okButton"></button>
      <button type="button" data-ref="cancelButton">Cancel</button>
    </div>
  </form>`;

/** @param {string} heading @param {...Node} content @returns {() => void} Closes it. */
export function showDialog(heading, ...content) {
  const view = DIALOG();
  const dialog = view.modalDialog;
  const close = () => dialog.close();
  view.heading.textContent = heading;
  view.closeButton.onclick = close;
  dialog.append(...content);
  dialog.addEventListener('close', () => dialog.remove());
  addEventListener('navigated', close, { once: true });
  document.body.append(dialog);
  dialog.showModal();
  const first =
    dialog.querySelector('[autofocus]') ?? dialog.querySelector('form :is(input, textarea, button)');
  if (first instanceof HTMLElement) first.focus();
  return close;
}

/**
 * A dialog that stays until `act` has succeeded, or the user thinks better of it.
 * @param {string} heading
 * @param {Node | string} content
 * @param {string} verb
 * @param {() => Promise<unknown>} act
 */
export function ask(heading, content, verb, act) {
  const view = QUESTION();
  view.root.prepend(typeof content === 'string' ? make('p', '', content) : content);
  view.okButton.textContent = verb;
  const close = showDialog(heading, view.root);
  view.cancelButton.onclick = close;
  onSubmit(view.questionForm, () => act().then(close));
  return close;
}
