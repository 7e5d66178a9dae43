// Todos are changed at their source, and only shown here.
import { make, template } from '../core/dom.js';
import { ago, dateOf, day, dotted, instantOf, moment } from '../core/format.js';
import { icon } from '../core/icons.js';
import { about, whenChanged } from '../core/live.js';
import { emptyState } from '../parts/empty.js';
import { Feed } from '../parts/feed.js';
import { WindowedList } from '../parts/windowed-list.js';
import { bindFilters, pagesOf } from './filters.js';

const PANEL = template`
  <div>
    <form class="filters" data-ref="filterForm">
      <label>State
        <select name="state">
          <option value="open">Open</option>
          <option value="completed">Completed</option>
          <option value="deleted">Deleted</option>
          <option value="all">All</option>
        </select>
      </label>
      <label>As they were on <input name="on" type="date" min="1990-01-01"></label>
    </form>
    <div data-ref="empty"></div>
  </div>`;

/** @type {Record<string, string>} */
const GLYPHS = { open: 'unread', completed: 'check', deleted: 'trash' };

/** @param {Todo} todo @param {string} today The date on show. */
function todoRow({ title, state, project, labels, due_at, completed_at }, today) {
  const due = due_at && `due ${due_at.includes('T') ? moment(due_at) : day(due_at)}`;
  const overdue = state === 'open' && due_at && (due_at.includes('T') ? dateOf(due_at) : due_at) < today;
  const meta = make(
    'p',
    'meta',
    dotted(project, completed_at ? `done ${ago(completed_at)}` : due),
    overdue ? make('span', 'problem', 'Overdue') : '',
    ...labels.map((label) => make('span', 'tag', label)),
  );
  return make(
    'li',
    `todo ${state === 'open' ? '' : 'closed'}`,
    icon(GLYPHS[state]),
    make('div', '', make('p', '', title), meta),
  );
}

/** @type {OpenScreen} */
export function openTodos(panel, signal) {
  const view = PANEL();
  let dateShown = '';
  const list = new WindowedList({
    className: 'rows',
    rowHeight: 60,
    key: (todo) => todo.subject_id,
    render: (todo) => todoRow(todo, dateShown || dateOf(Date.now())),
  });
  const feed = new Feed(pagesOf('todos'), list);
  feed.onChange = () =>
    view.empty.replaceChildren(
      !feed.isEmpty
        ? ''
        : emptyState(
            'check',
            'No such todos',
            'They come from Todoist, or from ',
            make('code', '', 'item.created'),
            ' events that you post.',
          ),
    );
  panel.append(view.root, list.root);
  list.watch(signal);
  whenChanged(signal, about('todo.item'), () => feed.refresh());
  return bindFilters(view.filterForm, ({ state, on, only }) => {
    // The same todo reads differently on another day, so no row can be kept.
    if (on !== dateShown) list.update([]);
    dateShown = on;
    return feed.load({ state, only, as_of: instantOf(on, 'end') });
  });
}
