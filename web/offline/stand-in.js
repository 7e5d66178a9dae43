// Answers the library's and the reader's reads while the server is away: with what is on show, so that it stays
// there, or else from the kept articles.
import { ApiError, address } from '../core/api.js';
import { keptArticle, keptArticles } from './articles.js';
import { matcherOf } from './match.js';
import { waitingSaves, withWaiting } from './waiting.js';

/** @typedef {(params: Params, id: string) => Promise<unknown>} Answerer */

/**
 * The last answer of each kind that each screen got. A list has one for each cursor.
 * `asked` is null if it was not the server's.
 * @type {Map<string, {asked: string | null, answers: Map<unknown, any>}>}
 */
const onShow = new Map();

/** @param {string} why */
const unanswerable = (why) => new ApiError(`The server cannot be reached, and ${why}.`, 0);

/** @param {Params} params */
async function findKept(params) {
  const fits = matcherOf(params);
  if (!fits) throw unanswerable('without it a search can only have words and #tags');
  const cards = (await keptArticles()).map(({ card }) => card);
  const changed = withWaiting(cards);
  return { fits, cards: cards.filter((_, index) => fits(changed[index])) };
}

/** @type {Record<string, (a: Entry, b: Entry) => number>} */
const ORDERS = {
  saved: (a, b) => Date.parse(b.saved_at) - Date.parse(a.saved_at),
  title: (a, b) => a.title.localeCompare(b.title),
};

/** @type {Answerer} */
async function list(params) {
  const { fits, cards } = await findKept(params);
  // An empty list would say that the library has none.
  if (!cards.length && !waitingSaves().some(fits)) throw unanswerable('this browser keeps no such links');
  cards.sort(ORDERS[params.sort === 'title' ? 'title' : 'saved']);
  return { items: params.order === 'asc' ? cards.reverse() : cards, next: null };
}

/** @type {Answerer} */
const count = async (params) => ({ count: (await findKept(params)).cards.length });

/** @type {Answerer} */
async function tags(params) {
  /** @type {Map<string, Tag>} */
  const found = new Map();
  for (const card of (await findKept(params)).cards)
    for (const name of card.tags) {
      const tag = found.get(name) ?? { name, slug: name, links: 0, user_links: 0 };
      const user_links = tag.user_links + Number(card.user_tags.includes(name));
      found.set(name, { ...tag, links: tag.links + 1, user_links });
    }
  return { items: [...found.values()].sort((a, b) => b.links - a.links), next: null };
}

/** @type {Answerer} */
async function article({ as_of }, id) {
  const kept = !as_of && (await keptArticle(id));
  if (!kept) throw unanswerable('this browser does not keep this article');
  return kept;
}

/** @type {[RegExp, Answerer][]} */
const ROUTES = [
  [/^\/v1\/(links|search)$/, list],
  [/^\/v1\/links\/count$/, count],
  [/^\/v1\/links\/link[^/]+$/, article],
  [/^\/v1\/tags$/, tags],
];

/** @param {string} path */
const answererOf = (path) => ROUTES.find(([pattern]) => pattern.test(path))?.[1];

/** @param {string} path @param {Params} params */
const questionOf = (path, params) => address(path, { ...params, limit: null, cursor: null });

/** @param {string} path */
const slotOf = (path) => `${location.pathname.split('/')[1]} ${answererOf(path)?.name}`;

/** @type {import('../core/api.js').StandIn} */
export const standIn = {
  covers: (path) => !!answererOf(path),

  note(path, params, answer) {
    const asked = questionOf(path, params);
    const before = onShow.get(slotOf(path));
    const answers = params.cursor && before?.asked === asked ? before.answers : new Map();
    onShow.set(slotOf(path), { asked, answers: answers.set(params.cursor || null, answer) });
  },

  async answer(path, params) {
    const slot = slotOf(path);
    const last = onShow.get(slot);
    const again = last?.asked === questionOf(path, params) && last.answers.get(params.cursor || null);
    if (again) return again;
    if (params.cursor) throw unanswerable('this browser does not keep the rest of the list');
    const answer = await answererOf(path)?.(params, decodeURIComponent(path.split('/')[3] ?? ''));
    onShow.set(slot, { asked: null, answers: new Map([[null, answer]]) });
    return answer;
  },
};

/**
 * Of the one link that `effect` changes, if it is on show.
 * @param {Effect} effect
 */
export function recallTitle({ links, annotation }) {
  /** @type {Partial<FullEntry>[]} */
  const entries = [...onShow.values()].flatMap(({ answers }) => [...answers.values()]).flatMap((answer) => answer.items ?? answer).concat(waitingSaves());
  const entry = entries.find(({ subject_id, annotations }) =>
    links.length ? subject_id === links[0] : annotations?.some(({ subject_id }) => subject_id === annotation),
  );
  return links.length > 1 ? undefined : entry?.title || entry?.url;
}
