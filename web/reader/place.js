// Keeps the place in an article: on the server for other devices, and here for when the server cannot be told.
import { ApiError, pathOf } from '../core/api.js';
import { change } from '../core/changes.js';
import { may } from '../core/session.js';

const KEPT = 1000;

/**
 * `after` is the server's `place_at` when the place was kept, so no two clocks are compared.
 * A bare number, which release 0.2 stored, is a fraction of the page's height.
 * @returns {Map<string, (Place & {after: string | null}) | number>} The latest first.
 */
const keptHere = () => new Map(JSON.parse(localStorage.getItem('places') ?? '[]'));

/** @param {Entry} entry @param {Place} place */
function keep({ subject_id, place_at }, place) {
  const others = [...keptHere()].filter(([id]) => id !== subject_id);
  const own = [subject_id, { ...place, after: place_at }];
  localStorage.setItem('places', JSON.stringify([own, ...others].slice(0, KEPT)));
  if (!may('write')) return;
  // Nobody asked for this write, so a refusal is no news.
  change('PUT', `${pathOf('links', subject_id)}/place`, place).catch(
    (error) => error instanceof ApiError || reportError(error),
  );
}

/** @param {Entry} entry @returns {Place} */
const placeOf = (entry) => ({ progress: entry.progress, text: entry.place ?? '' });

/** @param {import('./position.js').Position} position @param {Entry} entry */
function resume(position, entry) {
  const kept = keptHere();
  const here = entry.members.map(({ subject_id }) => kept.get(subject_id)).find(Boolean);
  if (typeof here === 'number' && !entry.place_at) {
    scrollTo(0, here * (document.documentElement.scrollHeight - innerHeight));
    position.measure();
    return;
  }
  const place = typeof here === 'object' && here.after === entry.place_at ? here : placeOf(entry);
  // Whoever has finished starts again at the top.
  if (place.progress < 1 || !entry.read) position.goTo(place);
}

/**
 * Goes to where the user was, and keeps where they are whenever they leave.
 * @param {import('./position.js').Position} position
 * @param {Entry} entry
 * @param {AbortSignal} signal
 * @returns {(entry: Entry) => void} To be given each newer entry, which may tell of another device's place.
 */
export function keepPlace(position, entry, signal) {
  /** @type {string | undefined} When the server tells of it, the user may have just begun to scroll on. */
  let own;
  const leave = () => {
    if (position.moved) {
      own = position.place.text;
      keep(entry, position.place);
    }
    position.moved = false;
  };
  resume(position, entry);
  document.addEventListener('visibilitychange', () => document.hidden && leave(), { signal });
  addEventListener('pagehide', leave, { signal });
  signal.addEventListener('abort', leave);
  return (newer) => {
    const elsewhere = newer.place_at !== entry.place_at && newer.place !== position.place.text && newer.place !== own;
    if (elsewhere && !position.moved) position.goTo(placeOf(newer));
    entry = newer;
  };
}
