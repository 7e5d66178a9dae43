// The list of rules, in the settings.
import { get, pathOf, send } from '../core/api.js';
import { change } from '../core/changes.js';
import { button, link, make, template } from '../core/dom.js';
import { ago, count, dotted } from '../core/format.js';
import { icon } from '../core/icons.js';
import { whenChanged } from '../core/live.js';
import { libraryAddress } from '../library/filter.js';
import { ask } from '../parts/dialog.js';
import { emptyState } from '../parts/empty.js';
import { toast } from '../parts/toast.js';
import { editRule } from './editor.js';

const PANEL = template`
  <div>
    <div class="buttons rule-intro">
      <p class="hint">A rule changes each link once, when it comes to match a search. Your own changes stand.</p>
      <button class="primary writes" data-ref="newButton" data-icon="plus">New rule</button>
    </div>
    <ul class="rows rules" data-ref="list"></ul>
    <div data-ref="empty"></div>
  </div>`;

/** @param {Rule} rule */
const nameOf = (rule) => rule.name || rule.q;

/** @param {Rule} rule */
const pathTo = (rule) => pathOf('rules', rule.subject_id);

/** @param {Rule} rule */
async function askToApply(rule) {
  const path = `${pathTo(rule)}/apply`;
  const { links } = await send('POST', path, { dry_run: true });
  if (!links) return void toast('It finds no link that it has not acted on');
  const effect = `For ${count(links, 'link')} that “${nameOf(rule)}” finds and has not acted on: ${rule.summary}. You can undo this.`;
  ask('Apply to the library?', effect, `Change ${count(links, 'link')}`, async () => {
    const { undo } = await change('POST', path, { expect: links });
    toast(`Changed ${count(links, 'link')}`, { undo });
  });
}

/** @param {Rule} rule @param {() => Promise<unknown>} refresh */
function askToDelete(rule, refresh) {
  ask(`Delete “${nameOf(rule)}”?`, 'What it did to your links stays.', 'Delete', async () => {
    await send('DELETE', pathTo(rule));
    await refresh();
  });
}

/** @param {Rule} rule @param {() => Promise<unknown>} refresh */
function controlsOf(rule, refresh) {
  const pause = () => send('PATCH', pathTo(rule), { paused: !rule.paused }).then(refresh);
  const remove = button('', () => askToDelete(rule, refresh), 'icon');
  remove.title = remove.ariaLabel = `Delete ${nameOf(rule)}`;
  remove.append(icon('trash'));
  return make(
    'div',
    'buttons apart writes',
    button('Edit', () => editRule(rule, refresh), 'small'),
    button('Apply…', () => askToApply(rule), 'small'),
    button(rule.paused ? 'Resume' : 'Pause', pause, 'small'),
    remove,
  );
}

/** @param {Rule} rule */
function stateOf(rule) {
  if (rule.problem) return make('p', 'lamp failed', `It cannot act. ${rule.problem}`);
  const acted = rule.acted_at ? `Last acted ${ago(rule.acted_at)}` : 'Has not acted yet';
  return make('p', 'hint', dotted(rule.paused && 'Paused', acted));
}

/** @param {Rule} rule @param {() => Promise<unknown>} refresh */
function rowOf(rule, refresh) {
  const name = make('strong', '', link(libraryAddress({ q: rule.q }), '', nameOf(rule)));
  const effect = make('p', '', `${rule.name && rule.q} → ${rule.summary}`);
  const words = make('div', '', name, effect, stateOf(rule));
  return make('li', rule.paused ? 'paused' : '', words, controlsOf(rule, refresh));
}

/** @param {LogEvent} event */
const bearsOnRules = ({ subject, event_type }) => subject !== 'link' || event_type === 'link.edited';

/** @type {OpenScreen} */
export async function openRules(panel, signal) {
  const view = PANEL();
  // So that a refresh that brings nothing leaves the focus be.
  let shown = '';

  async function refresh() {
    /** @type {Page<Rule>} */
    const { items } = await get('/v1/rules', {}, signal);
    if (JSON.stringify(items) === shown) return;
    shown = JSON.stringify(items);
    view.list.replaceChildren(...items.map((rule) => rowOf(rule, refresh)));
    view.empty.replaceChildren(
      items.length ? '' : emptyState('tag', 'No rules yet', 'For example, site:github.com can add #code.'),
    );
  }

  /** @param {Rule} rule */
  async function announce(rule) {
    const action = rule.q ? { label: 'Apply to the library…', run: () => askToApply(rule) } : undefined;
    toast('It acts from now on', { action });
    await refresh();
  }

  view.newButton.onclick = () => editRule(null, announce);
  panel.append(view.root);
  whenChanged(signal, bearsOnRules, refresh, 1000);
  await refresh();
}
