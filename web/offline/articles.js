// Keeps the newest unread articles in the browser. Their cards are stored apart, so that a list reads no text.
import { getFromServer, pathOf } from '../core/api.js';
import { about, whenChanged } from '../core/live.js';
import { isAway } from '../core/reach.js';
import { downloadPictures } from './pictures.js';
import { empty, readAll, transact } from './store.js';

const SETTING = 'articles to keep';
const PAUSE_MS = 2000;

const events = new EventTarget();
/** @type {Promise<unknown>} */
let turn = Promise.resolve();
/** Whether the browser refused the last article for want of room. */
export let isFull = false;

export const amountToKeep = () => Number(localStorage.getItem(SETTING));

/** @returns {Promise<KeptArticle[]>} */
export const keptArticles = () => readAll('cards');

/** @param {string} id @returns {Promise<FullEntry | undefined>} */
export const keptArticle = (id) => transact(['articles'], 'readonly', (store) => store.get(id)).catch(() => {});

export const dropArticles = () => empty('cards', 'articles');

/** @param {AbortSignal} signal @param {() => unknown} listener */
export const onArticlesChange = (signal, listener) => events.addEventListener('change', listener, { signal });

/** @param {(store: IDBObjectStore, isCards: boolean) => unknown} work */
async function changeBoth(work) {
  await transact(['cards', 'articles'], 'readwrite', (cards, articles) => {
    work(cards, true);
    work(articles, false);
  });
  events.dispatchEvent(new Event('change'));
}

/** @returns {Promise<Omit<KeptArticle, 'bytes'>[]>} */
async function wantedArticles() {
  const limit = amountToKeep();
  if (!limit) return [];
  /** @type {[Page<Entry>, Page<{link_subject_id: string}>]} */
  const [cards, annotations] = await Promise.all([
    getFromServer('/v1/links', { within: 'is:unread -is:archived', limit }),
    getFromServer('/v1/annotations', { limit: 1000 }),
  ]);
  return cards.items.map((card) => {
    const own = annotations.items.filter(({ link_subject_id }) => link_subject_id === card.subject_id);
    return { subject_id: card.subject_id, card, stamp: JSON.stringify([card, own]) };
  });
}

async function update() {
  const wanted = await wantedArticles();
  const stamps = new Map((await keptArticles()).map(({ subject_id, stamp }) => [subject_id, stamp]));
  const surplus = [...stamps.keys()].filter((id) => !wanted.some(({ subject_id }) => subject_id === id));
  if (surplus.length) await changeBoth((store) => surplus.forEach((id) => store.delete(id)));
  isFull = false;
  for (const kept of wanted.filter(({ subject_id, stamp }) => stamps.get(subject_id) !== stamp)) {
    const article = await getFromServer(pathOf('links', kept.subject_id));
    const pictures = await downloadPictures(article, (await keptArticle(kept.subject_id))?.kept_pictures);
    // The user may have signed out meanwhile.
    if (!amountToKeep()) return;
    const bytes = new Blob([JSON.stringify(article), ...Object.values(pictures)]).size;
    try {
      await changeBoth((store, isCards) => store.put(isCards ? { ...kept, bytes } : { ...article, kept_pictures: pictures }));
    } catch {
      isFull = true;
      events.dispatchEvent(new Event('change'));
      return;
    }
  }
}

const updateInTurn = () => (turn = turn.then(update, update));

/** @param {number} amount */
export function keepArticles(amount) {
  localStorage.setItem(SETTING, String(amount));
  return updateInTurn();
}

export function startKeeping() {
  const refresh = async () => amountToKeep() && !isAway() && updateInTurn();
  whenChanged(null, about('link', 'annotation', 'tags'), refresh, PAUSE_MS);
}
