import { make } from '../core/dom.js';
import { MINUTE, ago, moment } from '../core/format.js';

setInterval(() => {
  for (const time of document.querySelectorAll('time'))
    if (time.dateTime) time.textContent = ago(time.dateTime);
}, MINUTE);

/**
 * How long ago something was, kept true while the page stays open.
 * @param {string} dateTime
 */
export const age = (dateTime) =>
  Object.assign(make('time', '', ago(dateTime)), { dateTime, title: moment(dateTime) });
