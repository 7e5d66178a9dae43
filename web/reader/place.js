// Remembers in this browser how far each of the last few articles was read.

const KEPT = 200;

/** @returns {[id: string, fraction: number][]} */
const places = () => JSON.parse(localStorage.getItem('places') ?? '[]');

const range = () => Math.max(document.documentElement.scrollHeight - innerHeight, 1);

/**
 * Goes to where the reader was, and shows their progress.
 * @param {string} id
 * @param {HTMLElement} bar
 * @param {AbortSignal} signal
 */
export function keepPlace(id, bar, signal) {
  const store = () => {
    const others = places().filter(([other]) => other !== id);
    const fraction = scrollY / range();
    // Whoever reached the end starts again at the top.
    const own = fraction > 0 && fraction < 0.98 ? [[id, fraction]] : [];
    localStorage.setItem('places', JSON.stringify([...own, ...others].slice(0, KEPT)));
  };
  scrollTo(0, (new Map(places()).get(id) ?? 0) * range());
  addEventListener('scroll', () => (bar.style.transform = `scaleX(${scrollY / range()})`), {
    signal,
    passive: true,
  });
  addEventListener('pagehide', store, { signal });
  signal.addEventListener('abort', store);
}
