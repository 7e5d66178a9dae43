// The sidebar's tags: the most used, and a box that finds any other.
import { link, make, markCurrent, say, template } from '../core/dom.js';
import { number } from '../core/format.js';
import { findTags, startVocabulary, watchVocabulary } from '../parts/vocabulary.js';
import { addressToggling, currentFilter } from './filter.js';

const SHOWN = 40;

const TAGS = template`
  <section class="tag-list" aria-label="Tags">
    <input data-ref="findInput" type="search" placeholder="Find a tag" aria-label="Find a tag">
    <nav data-ref="tags" aria-label="Tags"></nav>
    <p class="hint" data-ref="more"></p>
  </section>`;

export function tagList() {
  const view = TAGS();
  let drawn = '';
  const show = () => {
    const typed = view.findInput.value;
    const found = findTags(typed);
    const shown = found.slice(0, SHOWN);
    const rest = found.length - shown.length;
    view.root.hidden = !typed && found.length === 0;
    say(view.more, found.length === 0 ? 'No such tag' : rest > 0 ? `and ${number(rest)} more` : '');
    // Drawing the same again would take the focus from a link.
    if (drawn === (drawn = JSON.stringify([shown, location.href]))) return;
    const chosen = currentFilter().tag;
    view.tags.replaceChildren(
      ...shown.map((tag) => {
        const anchor = link(
          addressToggling(tag.name),
          '',
          make('span', '', tag.name),
          make('small', '', number(tag.links)),
        );
        markCurrent(anchor, chosen.includes(tag.name));
        return anchor;
      }),
    );
  };
  view.findInput.oninput = show;
  addEventListener('navigated', show);
  watchVocabulary(undefined, show);
  startVocabulary();
  return view.root;
}
