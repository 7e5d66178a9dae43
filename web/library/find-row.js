// The row of something that a search found and that is no link.
import { address } from '../core/api.js';
import { say, template } from '../core/dom.js';
import { dotted } from '../core/format.js';
import { icon } from '../core/icons.js';
import { age } from '../parts/age.js';
import { hostOf, readerAddress } from './describe.js';
import { marked, nearBadge } from './matches.js';

const ROW = template`
  <li class="entry find">
    <div class="tile read-only" data-ref="tile"></div>
    <div class="body">
      <h2><a class="lead" data-ref="titleLink" dir="auto"></a></h2>
      <p class="meta" data-ref="meta"><span data-ref="what"></span></p>
      <p class="summary" data-ref="summary" dir="auto"></p>
    </div>
  </li>`;

/** @param {Find} find @returns {{label: string, glyph: string, place: string}} */
function describe(find) {
  switch (find.kind) {
    case 'annotation':
      return {
        label: `Highlight in ${find.link_title || hostOf(find)}`,
        glyph: 'highlight',
        place: address(readerAddress(find.link_subject_id), { highlight: find.subject_id }),
      };
    case 'appointment':
      return {
        label: 'Appointment',
        glyph: 'calendar',
        place: address('/timeline/calendar', { only: find.subject_id }),
      };
    case 'todo':
      return { label: 'Todo', glyph: 'check', place: address('/timeline/todos', { only: find.subject_id }) };
    case 'sensor':
      return { label: 'Sensor', glyph: 'gauge', place: address('/timeline/measurements', { sensor: find.subject_id }) };
    case 'track':
      return { label: 'Track', glyph: 'music', place: address('/timeline/listens', { only: find.subject_id }) };
    case 'place':
      return { label: 'Place', glyph: 'place', place: address('/timeline/places', { place: find.subject_id }) };
    case 'event':
      return {
        label: dotted('Event', find.event_type),
        glyph: 'timeline',
        place: address('/timeline/events', { only: find.event_id }),
      };
  }
}

/** @param {Marked} parts */
const textOf = (parts) => parts.map(({ text }) => text).join('');

/** @param {Find} find */
export function findRow(find) {
  const view = ROW();
  const { label, glyph, place } = describe(find);
  view.tile.append(icon(glyph));
  view.titleLink.href = place;
  view.titleLink.append(...(find.marked_title.length ? marked(find.marked_title) : [find.title || label]));
  view.what.append(`${label} · `, age(find.occurred_at));
  view.meta.append(nearBadge(find));
  view.summary.append(...marked(find.snippet));
  if (['', find.title].includes(textOf(find.snippet))) say(view.summary, '');
  return view.root;
}
