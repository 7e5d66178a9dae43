// An event's causes and effects, as a tree.
import { get, pathOf } from '../core/api.js';
import { make, say, template } from '../core/dom.js';
import { dotted, duration, moment } from '../core/format.js';

const NODE = template`
  <li>
    <div class="node" data-ref="node">
      <strong data-ref="type"></strong> <span class="hint" data-ref="when"></span>
      <p data-ref="summary" dir="auto"></p>
      <p class="problem" data-ref="failure"></p>
    </div>
  </li>`;

/** @param {TraceNode[]} nodes @param {string} id @returns {HTMLElement} */
function branches(nodes, id) {
  return make(
    'ul',
    '',
    ...nodes.map((node) => {
      const view = NODE();
      const when =
        node.elapsed_ms === null ? moment(node.occurred_at) : `+${duration(Math.max(node.elapsed_ms, 0))}`;
      view.type.textContent = node.event_type;
      view.when.textContent = dotted(when, node.source);
      view.node.classList.toggle('chosen', node.id === id);
      view.node.classList.toggle('failed', !!node.failure);
      say(view.summary, node.summary);
      say(view.failure, node.failure);
      if (node.children.length) view.root.append(branches(node.children, id));
      return view.root;
    }),
  );
}

/** @param {string} id Of an event or a subject. */
export async function traceOf(id) {
  /** @type {Trace} */
  const trace = await get(pathOf('trace', id));
  const tree = make('div', 'trace', branches(trace.roots, id));
  if (trace.truncated) tree.append(make('p', 'hint', 'There is more than can be drawn.'));
  return tree;
}
