import { button, make, template } from '../core/dom.js';
import { suggest } from './vocabulary.js';

const FIELD = template`
  <div class="field">
    <span data-ref="label"></span>
    <div class="tag-field">
      <span data-ref="chips"></span>
      <input data-ref="tagInput" placeholder="Add a tag" autocomplete="off" autocapitalize="none">
    </div>
    <div class="suggested-tags" data-ref="suggested" role="group" aria-label="Suggested tags"></div>
  </div>`;

/**
 * Tags as chips. A comma or Enter ends one, and Backspace takes the last away.
 * @param {string[]} initial
 */
export function tagField(initial, label = 'Tags') {
  const view = FIELD();
  const input = view.tagInput;
  let tags = initial;
  const dropped = new Set();
  /** @param {string} tag */
  const wasDropped = (tag) => dropped.has(tag);
  /** @type {string[]} */
  let suggestions = [];

  function showSuggestions() {
    const left = suggestions.filter((name) => !tags.includes(name));
    view.suggested.replaceChildren(
      ...left.map((name, index) => {
        const accept = () => {
          set([...tags, name]);
          // Not the input, which would bring up a phone's keyboard.
          const rest = view.suggested.querySelectorAll('button');
          (rest[index] ?? rest[index - 1] ?? view.chips.querySelector(':scope > :last-child button'))?.focus();
        };
        return Object.assign(button(`+ ${name}`, accept, 'tag'), { ariaLabel: `Add ${name}` });
      }),
    );
  }

  /** @param {string[]} names Each is then one press away. */
  function offer(names) {
    suggestions = names;
    showSuggestions();
  }

  /** @param {string[]} changed */
  function set(changed) {
    for (const tag of tags) if (!changed.includes(tag)) dropped.add(tag);
    tags = [...new Set(changed)];
    view.chips.replaceChildren(
      ...tags.map((tag) => {
        const remove = button('×', () => {
          set(tags.filter((other) => other !== tag));
          input.focus();
        });
        remove.ariaLabel = `Remove ${tag}`;
        return make('span', 'tag own', make('span', '', tag), remove);
      }),
    );
    showSuggestions();
    view.root.dispatchEvent(new Event('input', { bubbles: true }));
  }

  /** The chips, and what is typed but not yet one. */
  function peek() {
    const typed = input.value.split(',').map((name) => name.trim().replace(/^#/, ''));
    return [...new Set([...tags, ...typed.filter(Boolean)])];
  }

  function commit() {
    const all = peek();
    input.value = '';
    set(all);
    return tags;
  }

  view.label.textContent = input.ariaLabel = label;
  input.oninput = () => input.value.includes(',') && commit();
  input.onkeydown = (event) => {
    if (event.key === 'Backspace' && !input.value) set(tags.slice(0, -1));
    if (event.key !== 'Enter' || !input.value || event.isComposing) return;
    event.preventDefault();
    commit();
  };
  suggest(input);
  set(initial);
  return { root: view.root, input, value: commit, peek, offer, wasDropped };
}
