// The strip that says when the server is away or changes wait, and the list that it opens.
import { button, make, say, template } from '../core/dom.js';
import { ago, count, dotted } from '../core/format.js';
import { isAway, onReachChange } from '../core/reach.js';
import { session } from '../core/session.js';
import { showDialog } from '../parts/dialog.js';
import { isForeign } from './delivery.js';
import { describe } from './describe.js';
import { opensOffline } from './install.js';
import { amend, onQueueChange, settle, takeBack, unsent } from './queue.js';

const STRIP = template`
  <div class="away" role="status">
    <span data-ref="reach"></span>
    <button data-ref="listButton"></button>
  </div>`;

const FOREIGN = 'This was made for another installation, or before the owner’s token changed.';

/** @param {Queued} change */
const problemOf = (change) => (isForeign(change) ? FOREIGN : change.problem);

/** @param {Queued} change */
function row(change) {
  const { heading, texts } = describe(change);
  const problem = problemOf(change);
  const again = () => amend(change, { problem: undefined, installation: session?.installation });
  return make(
    'li',
    '',
    make(
      'div',
      '',
      make('strong', '', heading),
      ...texts.map((text) => Object.assign(make('p', 'typed', text), { dir: 'auto' })),
      make('p', 'hint', dotted(problem ? 'Not sent' : 'Waiting', `made ${ago(change.made_at)}`)),
      problem ? make('p', 'problem', problem) : '',
    ),
    make(
      'div',
      'buttons apart',
      problem ? button(isForeign(change) ? 'Send here' : 'Try again', again, 'small') : '',
      button('Drop', () => (problem ? settle(change) : takeBack(change)), 'small'),
    ),
  );
}

function showList() {
  const rows = make('ul', 'rows unsent');
  const hint = make('p', 'hint');
  const draw = () => {
    rows.replaceChildren(...unsent().map(row));
    hint.textContent = unsent().length
      ? 'They are kept in this browser, and sent while the app is open and the server answers.'
      : 'Nothing is waiting.';
  };
  const shown = new AbortController();
  draw();
  onQueueChange(shown.signal, draw);
  showDialog('Waiting changes', rows, hint);
  rows.closest('dialog')?.addEventListener('close', () => shown.abort());
}

export function statusStrip() {
  const view = STRIP();
  const draw = () => {
    const stuck = unsent().filter(problemOf).length;
    const waiting = unsent().length - stuck;
    const advice = opensOffline ? 'showing what is kept here' : 'keep this tab open';
    say(view.reach, isAway() ? `No server: ${advice}.` : '');
    say(
      view.listButton,
      dotted(waiting && `${count(waiting, 'change')} waiting`, stuck && `${count(stuck, 'change')} not sent`),
    );
    view.root.hidden = view.reach.hidden && view.listButton.hidden;
    document.documentElement.classList.toggle('with-strip', !view.root.hidden);
    view.root.classList.toggle('stuck', stuck > 0);
  };
  view.listButton.onclick = showList;
  onReachChange(draw);
  onQueueChange(undefined, draw);
  draw();
  return view.root;
}
