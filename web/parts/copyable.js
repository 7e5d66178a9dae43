import { template } from '../core/dom.js';

const COPYABLE = template`
  <div class="copyable">
    <input data-ref="valueInput" readonly>
    <button type="button" data-ref="copyButton">Copy</button>
  </div>`;

/** @param {string} label @param {string} value */
export function copyable(label, value) {
  const { root, valueInput, copyButton } = COPYABLE();
  valueInput.value = value;
  valueInput.ariaLabel = label;
  valueInput.onfocus = () => valueInput.select();
  copyButton.onclick = () => {
    valueInput.select();
    // navigator.clipboard needs HTTPS, which a server at home often lacks.
    if (document.execCommand('copy')) copyButton.textContent = 'Copied';
  };
  return root;
}
