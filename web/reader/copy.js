// The saved copy of a page. Any producer can publish one, so it is built anew from a list of what may be in it.
import { make, parseInert, pointOutside } from '../core/dom.js';

const ELEMENTS = new Set(
  `a blockquote br caption code dd del dl dt em figcaption figure h2 h3 h4 h5 h6 hr li ol p
  pre strong sub sup table tbody td tfoot th thead tr ul`.split(/\s+/),
);
// Other elements give way to their content, but the content of these is not for reading.
const DROPPED = new Set(
  'annotation annotation-xml embed iframe noscript object script select style svg template textarea title'.split(' '),
);
const MATHML = 'http://www.w3.org/1998/Math/MathML';
const FORMULA_ELEMENTS = new Set(
  `math mfrac mi mmultiscripts mn mo mover mphantom mprescripts mroot mrow ms mspace msqrt msub msubsup msup
  mtable mtd mtext mtr munder munderover`.split(/\s+/),
);
const NUMBER = /^\d{1,6}$/;
const SETTING = /^[a-z\d.-]{1,24}$/;
const ATTRIBUTES = { colspan: NUMBER, rowspan: NUMBER, start: NUMBER, dir: /^(ltr|rtl)$/ };
const FORMULA_ATTRIBUTES = { display: SETTING, linethickness: SETTING, mathvariant: SETTING, stretchy: SETTING };
const ANCHOR = /^copy-[\da-f-]{1,24}$/;

/** @param {Element} source @param {Element} copy @param {Record<string, RegExp>} allowed */
function copyAttributes(source, copy, allowed) {
  for (const [name, pattern] of Object.entries(allowed)) {
    const value = source.getAttribute(name) ?? '';
    if (pattern.test(value)) copy.setAttribute(name, value);
  }
}

/** @param {Node} source @returns {(Node | string)[]} */
function rebuildFormula(source) {
  if (source instanceof Text) return [source.data];
  if (!(source instanceof MathMLElement) || DROPPED.has(source.localName)) return [];
  const name = FORMULA_ELEMENTS.has(source.localName) ? source.localName : 'mrow';
  const copy = document.createElementNS(MATHML, name);
  for (const child of source.childNodes) copy.append(...rebuildFormula(child));
  copyAttributes(source, copy, FORMULA_ATTRIBUTES);
  return [copy];
}

/**
 * A place that links jump to. Its name never becomes an id, so it cannot stand in for one of the app's.
 * @param {string} name
 */
function anchor(name) {
  const place = Object.assign(make('span', ''), { tabIndex: -1 });
  place.dataset.anchor = name;
  return place;
}

/** @param {HTMLElement} link @param {string | null} href */
function point(link, href) {
  if (!href?.startsWith('#') || !ANCHOR.test(href.slice(1))) return pointOutside(link, href);
  link.setAttribute('href', href);
  link.dataset.jump = href.slice(1);
}

/**
 * A place that pictures.js fills.
 * @param {string | null | undefined} address
 * @param {string | null} alt
 */
function placeForPicture(address, alt) {
  const place = make('span', 'picture');
  Object.assign(place.dataset, { address, alt: alt ?? '' });
  return address ? [place] : [];
}

/** @param {Node} source @returns {(Node | string)[]} */
function rebuild(source) {
  if (source instanceof Text) return [source.data];
  // The names of a form's fields can stand in for its own properties.
  if (!(source instanceof Element) || source instanceof HTMLFormElement || DROPPED.has(source.localName))
    return [];
  if (source instanceof MathMLElement) return source.localName === 'math' ? rebuildFormula(source) : [];
  if (source.localName === 'span' && ANCHOR.test(source.id) && !source.hasChildNodes()) return [anchor(source.id)];
  if (source.localName === 'img') return placeForPicture(source.getAttribute('src'), source.getAttribute('alt'));
  const name = source.localName === 'h1' ? 'h2' : source.localName;
  const copy = ELEMENTS.has(name) ? document.createElement(name) : document.createDocumentFragment();
  for (const child of source.childNodes) copy.append(...rebuild(child));
  if (copy instanceof DocumentFragment) return [copy];
  if (name === 'a') point(copy, source.getAttribute('href'));
  copyAttributes(source, copy, ATTRIBUTES);
  return [name === 'table' ? make('div', 'scrolls', copy) : copy];
}

/** @param {FullEntry} entry */
export function readingCopy({ kind, media_type, final_url, reading_html, text_content }) {
  const copy = document.createDocumentFragment();
  if (reading_html)
    for (const node of parseInert(reading_html).childNodes) copy.append(...rebuild(node));
  else if (kind === 'link' && media_type?.startsWith('image/')) copy.append(...placeForPicture(final_url, ''));
  else for (const line of text_content?.split('\n') ?? []) if (line.trim()) copy.append(make('p', '', line));
  return copy;
}
