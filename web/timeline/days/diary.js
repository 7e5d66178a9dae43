// The lines of one day.
import { link, make, say, template } from '../../core/dom.js';
import { clock, dotted, number, timeFormat } from '../../core/format.js';
import { icon } from '../../core/icons.js';

const LINE = template`
  <li>
    <time data-ref="time"></time>
    <span class="dot" data-ref="dot"></span>
    <div data-ref="body">
      <p class="deed" data-ref="deed"></p>
      <p class="hint" data-ref="detail" dir="auto"></p>
    </div>
  </li>`;

const QUOTES_SHOWN = 3;

const weekdayClock = timeFormat({ weekday: 'short', hour: 'numeric', minute: '2-digit' });

/** @param {{title: string, path?: string}} thing */
export function nameOf({ title, path }) {
  const name = make('bdi', '', title);
  return path ? link(path, 'name', name) : make('span', 'name', name);
}

/** @param {DayItem} item */
const wordsOf = ({ quote, note }) =>
  [quote && make('blockquote', '', quote), note && make('p', 'written', note)].flatMap((words) =>
    words ? [Object.assign(words, { dir: 'auto' })] : [],
  );

/** @param {DayItem} part */
function partRow(part) {
  if (!part.title) return make('li', '', ...wordsOf(part));
  const name = make('p', '', nameOf(part), ' ', make('span', 'hint', part.detail ?? ''));
  return make('li', 'timed', make('time', '', clock(part.occurred_at)), make('div', '', name, ...wordsOf(part)));
}

/**
 * Passages are there to be read, so the first of them stay unfolded.
 * @param {DayItem} run
 */
function partsOf({ parts = [], count = parts.length, kind, occurred_at }) {
  const shown = parts.every((part) => !part.title) ? parts.slice(0, QUOTES_SHOWN) : [];
  const folded = parts.slice(shown.length);
  const label = shown.length
    ? `${number(folded.length)} more`
    : `Show ${folded.length < count ? `the first ${number(folded.length)}` : 'them'}`;
  const fold = make('details', '', make('summary', '', label), make('ul', 'parts', ...folded.map(partRow)));
  fold.dataset.run = `${kind} ${occurred_at}`;
  return [shown.length ? make('ul', 'parts', ...shown.map(partRow)) : '', folded.length ? fold : ''];
}

/** @param {DayItem} item @param {Period} day @returns {[start: string, span: string]} */
function timesOf({ occurred_at, ended_at, all_day }, day) {
  const beganEarlier = occurred_at < day.since;
  const endsLater = !!ended_at && ended_at > day.until;
  if (all_day || (beganEarlier && endsLater)) return ['All day', ''];
  const start = beganEarlier ? 'Earlier' : clock(occurred_at);
  const end = ended_at ? (endsLater ? weekdayClock : clock)(ended_at) : start;
  return [start, end === start ? '' : `until ${end}`];
}

/** @param {DayItem} item @param {Period} day */
function lineOf(item, day) {
  const view = LINE();
  const [start, span] = timesOf(item, day);
  view.root.dataset.kind = item.kind;
  view.time.textContent = start;
  view.dot.append(icon(item.icon ?? 'timeline'));
  view.deed.append(item.verb ? `${item.verb} ` : '', nameOf(item));
  say(view.detail, dotted(span, item.detail));
  view.body.append(...wordsOf(item), ...partsOf(item));
  return view.root;
}

/** @param {Period} day */
export const diaryOf = (day, items = day.items ?? []) => make('ol', 'diary', ...items.map((item) => lineOf(item, day)));
