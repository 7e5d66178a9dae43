// Follows links to a footnote or a section of the article, and offers the way back. The address and the history stay as they are.
import { button } from '../core/dom.js';

/** Screens of scrolling after which the user has evidently read on from where they landed. */
const SETTLED = 2;
const FLASH_MS = 1600;

/** @param {Element} element */
function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** @param {HTMLElement} element */
function pointOut(element) {
  element.focus({ preventScroll: true });
  element
    .closest('p, li, dt, dd, td, h2, h3, h4, h5, h6')
    ?.animate({ backgroundColor: ['var(--tint)', 'var(--tint)', 'transparent'] }, FLASH_MS);
}

/**
 * @param {HTMLElement} article
 * @param {import('./position.js').Position} position
 * @param {AbortSignal} signal
 * @returns {HTMLElement} The button that leads back.
 */
export function followJumps(article, position, signal) {
  /** @type {{link: HTMLElement, top: number, landedAt: number} | undefined} */
  let trip;
  const back = Object.assign(button('Back to where you were', goBack, 'way-back'), { hidden: true });

  function end() {
    trip = undefined;
    back.hidden = true;
    position.held = false;
    position.measure();
  }

  function goBack() {
    if (trip?.link.isConnected) {
      scrollBy(0, trip.link.getBoundingClientRect().top - trip.top);
      pointOut(trip.link);
    }
    end();
  }

  /** @param {HTMLElement} link @param {HTMLElement} target */
  function jump(link, target) {
    // A note's own link back leads to its mark.
    if (trip && target.closest('a, sup')?.contains(trip.link)) return goBack();
    const { top } = link.getBoundingClientRect();
    const isNote = !!(link.closest('sup') ?? link.querySelector('sup'));
    // Notes stand at the end, and a look at one is not the end of the reading.
    position.held = isNote;
    target.scrollIntoView();
    pointOut(target);
    trip = { link, top, landedAt: scrollY };
    back.hidden = false;
    if (isInSight(link)) end();
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    const link = event.target instanceof Element ? event.target.closest('a[data-jump]') : null;
    if (!(link instanceof HTMLElement)) return;
    event.preventDefault();
    const target = article.querySelector(`[data-anchor="${link.dataset.jump}"]`);
    if (target instanceof HTMLElement) jump(link, target);
  }

  function onScroll() {
    if (trip && (isInSight(trip.link) || Math.abs(scrollY - trip.landedAt) > SETTLED * innerHeight)) end();
  }

  article.addEventListener('click', onClick, { signal });
  addEventListener('scroll', onScroll, { signal, passive: true });
  return back;
}
