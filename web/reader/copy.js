// The saved copy of a page. Any producer can publish one, so it is built anew from a list of what may be in it.
import { make, parseInert, pointOutside, webAddress } from '../core/dom.js';

const ELEMENTS = new Set(
  `a blockquote br caption code dd del dl dt em figcaption figure h2 h3 h4 h5 h6 hr li ol p
  pre strong sub sup table tbody td tfoot th thead tr ul`.split(/\s+/),
);
// Other elements give way to their content, but the content of these is not for reading.
const DROPPED = new Set(
  'embed iframe math noscript object script select style svg template textarea title'.split(' '),
);
const NUMBERS = ['colspan', 'rowspan', 'start'];

/** @param {Element} source @param {boolean} withImages */
function rebuildImage(source, withImages) {
  const url = webAddress(source.getAttribute('src'));
  const alt = source.getAttribute('alt') ?? '';
  if (!url) return [];
  if (withImages)
    return [
      Object.assign(make('img', ''), { loading: 'lazy', referrerPolicy: 'no-referrer', alt, src: url.href }),
    ];
  // The style sheet shows the text, so that it is no part of what highlights quote.
  const placeholder = make('span', 'unloaded');
  placeholder.dataset.alt = alt ? `Image: ${alt}` : 'Image';
  return [placeholder];
}

/** @param {Node} source @param {boolean} withImages @returns {(Node | string)[]} */
function rebuild(source, withImages) {
  if (source instanceof Text) return [source.data];
  // The names of a form's fields can stand in for its own properties.
  if (!(source instanceof Element) || source instanceof HTMLFormElement || DROPPED.has(source.localName))
    return [];
  if (source.localName === 'img') return rebuildImage(source, withImages);
  const name = source.localName === 'h1' ? 'h2' : source.localName;
  const copy = ELEMENTS.has(name) ? document.createElement(name) : document.createDocumentFragment();
  for (const child of source.childNodes) copy.append(...rebuild(child, withImages));
  if (copy instanceof DocumentFragment) return [copy];
  if (name === 'a') pointOutside(copy, source.getAttribute('href'));
  for (const attribute of NUMBERS) {
    const value = source.getAttribute(attribute) ?? '';
    if (/^\d{1,6}$/.test(value)) copy.setAttribute(attribute, value);
  }
  return [name === 'table' ? make('div', 'scrolls', copy) : copy];
}

/** @param {FullEntry} entry @param {boolean} withImages */
export function readingCopy({ reading_html, text_content }, withImages) {
  const copy = document.createDocumentFragment();
  if (reading_html)
    for (const node of parseInert(reading_html).childNodes) copy.append(...rebuild(node, withImages));
  else for (const line of text_content?.split('\n') ?? []) if (line.trim()) copy.append(make('p', '', line));
  return copy;
}
