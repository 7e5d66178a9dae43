// Markup is only ever a constant in a module. Data goes in as text.
import { ApiError } from './api.js';
import { icon } from './icons.js';

const rules = { createHTML: (/** @type {string} */ markup) => markup };
// The Content-Security-Policy lets nothing parse markup but this policy, which no other module can reach.
const policy = window.trustedTypes?.createPolicy('lifestream', rules) ?? rules;

/**
 * A tag for a template literal without substitutions. The function that it returns makes a copy, and gives
 * its one outer element as `root` and each `data-ref` by name. `data-icon` puts an icon first in an element.
 * @param {TemplateStringsArray} markup
 * @returns {() => View}
 */
export function template([markup]) {
  /** @type {Element | undefined} Most are never needed. */
  let original;
  return () => {
    const root = document.importNode((original ??= parseTemplate(markup)), true);
    const named = [root, ...root.querySelectorAll('[data-ref]')];
    return Object.fromEntries([
      ['root', root],
      ...named.map((part) => [part.getAttribute('data-ref'), part]),
    ]);
  };
}

/** @param {string} markup */
function parseTemplate(markup) {
  const parsed = parseInert(markup);
  for (const element of parsed.querySelectorAll('[data-icon]'))
    element.prepend(icon(element.getAttribute('data-icon') ?? ''));
  for (const button of parsed.querySelectorAll('.icon[title]'))
    button.setAttribute('aria-label', button.getAttribute('title') ?? '');
  return parsed.children[0];
}

/**
 * What it returns loads and runs nothing, until it is moved into the document.
 * @param {string} markup
 */
export function parseInert(markup) {
  const holder = document.createElement('template');
  holder.innerHTML = policy.createHTML(markup);
  return holder.content;
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(name, className, ...children) {
  const element = document.createElement(name);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @param {string} href @param {string} className @param {...(Node | string)} children */
export const link = (href, className, ...children) =>
  Object.assign(make('a', className, ...children), { href });

/** @param {string} label @param {() => unknown} onclick */
export const button = (label, onclick, className = '') =>
  Object.assign(make('button', className, label), { type: 'button', onclick });

/**
 * Hides an element that has nothing to say.
 * @param {HTMLElement} element
 * @param {string | null} [text]
 */
export function say(element, text) {
  // Even the same text would be laid out anew.
  if (element.childElementCount > 0 || element.textContent !== (text ?? '')) element.textContent = text ?? '';
  element.hidden = !text;
}

/** @param {HTMLElement} element @param {boolean} current */
export const markCurrent = (element, current) =>
  element.setAttribute('aria-current', current ? 'page' : 'false');

/**
 * The address if it is a web page's, and otherwise null.
 * @param {string | null} text
 */
export function webAddress(text) {
  try {
    const url = new URL(text ?? '');
    return url.protocol === 'http:' || url.protocol === 'https:' ? url : null;
  } catch {
    return null;
  }
}

/**
 * Links to another site, which learns nothing of this one.
 * @param {HTMLElement} anchor
 * @param {string | null} url
 */
export function pointOutside(anchor, url) {
  const target = webAddress(url);
  if (target) Object.assign(anchor, { href: target.href, target: '_blank', rel: 'noopener noreferrer' });
}

/**
 * Runs one submission at a time, and shows a refusal in the form's `.problem`.
 * @param {HTMLFormElement} form
 * @param {() => Promise<unknown>} handle
 */
export function onSubmit(form, handle) {
  const problem = /** @type {HTMLElement | null} */ (form.querySelector('.problem'));
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy === 'true') return;
    form.ariaBusy = 'true';
    if (problem) say(problem, '');
    try {
      await handle();
    } catch (error) {
      if (!problem || !(error instanceof ApiError)) throw error;
      say(problem, error.message);
    } finally {
      form.ariaBusy = 'false';
    }
  };
  form.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey) && !event.repeat) form.requestSubmit();
  });
}

/**
 * Has `opener` ask for files. The same ones can be chosen again.
 * @param {HTMLElement} opener
 * @param {HTMLInputElement} input
 * @param {(files: File[]) => unknown} take Gets at least one.
 */
export function pickFiles(opener, input, take) {
  opener.onclick = () => input.click();
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = '';
    if (files.length > 0) take(files);
  };
}
