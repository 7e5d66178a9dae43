// The address says all that is on show: /<screen>/<argument>?<filters>.
import { emptyState } from '../parts/empty.js';
import { ApiError } from './api.js';

let show = async () => {};
let holds = 0;

addEventListener('beforeunload', (event) => holds > 0 && event.preventDefault());

/**
 * Has the browser ask before the page is left, until `work` is done.
 * @template T
 * @param {Promise<T>} work
 */
export function holdPage(work) {
  holds++;
  return work.finally(() => holds--);
}

/** @param {string} name */
export const param = (name) => new URLSearchParams(location.search).get(name) ?? '';

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · lifestream`;
}

/** @param {string} url */
export function navigate(url, { replace = false } = {}) {
  if (replace || url === location.pathname + location.search) history.replaceState(history.state, '', url);
  else history.pushState({ fromApp: true, step: Math.random() }, '', url);
  return show();
}

/** Names this step of the history, which is the same on coming back to it. */
export const historyStep = () => `${history.state?.step} ${location.search}`;

/** To wherever in the app we came from, or else to the library. */
export const goBack = () => (history.state?.fromApp ? history.back() : navigate('/'));

/** @param {MouseEvent} event */
function followLink(event) {
  const anchor = event.target instanceof Element ? event.target.closest('a') : null;
  const plain = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (
    !anchor ||
    !plain ||
    anchor.target ||
    anchor.hasAttribute('download') ||
    anchor.origin !== location.origin
  )
    return;
  event.preventDefault();
  navigate(anchor.pathname + anchor.search);
}

/** @param {HTMLElement} main @param {Record<string, () => Promise<{open: OpenScreen}>>} screens */
export function startRouter(main, screens) {
  let visit = new AbortController();
  /** @type {{path: string, update: Opened} | null} */
  let opened = null;

  show = async () => {
    dispatchEvent(new Event('navigated'));
    const path = location.pathname;
    if (opened?.path === path && opened.update) return opened.update();
    const [, name, argument = ''] = path.split('/');
    visit.abort();
    opened = null;
    const { signal } = (visit = new AbortController());
    try {
      if (!Object.hasOwn(screens, name)) throw new ApiError('There is no such page.', 404);
      const { open } = await screens[name]().catch(() => {
        throw new ApiError('The server is away, or has been upgraded. Reload the page.', 0);
      });
      if (signal.aborted) return;
      document.body.dataset.screen = name || 'library';
      main.replaceChildren();
      main.focus({ preventScroll: true });
      scrollTo(0, 0);
      const update = await open(main, signal, decodeURIComponent(argument));
      if (!signal.aborted) opened = { path, update };
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!signal.aborted) main.replaceChildren(emptyState('alert', 'This cannot be shown', error.message));
    }
  };

  history.scrollRestoration = 'manual';
  addEventListener('popstate', show);
  addEventListener('click', followLink);
  show();
}
