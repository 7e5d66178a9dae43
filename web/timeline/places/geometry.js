// From the globe to a plane, and lengths in words.
import { number } from '../../core/format.js';

const EARTH_RADIUS = 6_371_009;
const RADIANS = Math.PI / 180;
const FURTHEST_LATITUDE = 85;

/** @typedef {{x: number, y: number}} Point */

/** @param {{latitude: number, longitude: number}} where @returns {Spot} */
export const spotOf = ({ latitude, longitude }) => [latitude, longitude];

/**
 * The meridian in the middle of the narrowest band that has all of them.
 * @param {Spot[]} spots
 */
function middleMeridian(spots) {
  const sorted = spots.map(([, longitude]) => longitude).sort((a, b) => a - b);
  let widest = { from: 0, width: -1 };
  sorted.forEach((from, i) => {
    const width = (sorted[i + 1] ?? sorted[0] + 360) - from;
    if (width > widest.width) widest = { from, width };
  });
  return widest.from + widest.width / 2 - 180;
}

/**
 * Mercator's, in metres at the equator, with y southwards, and cut where none of the spots are.
 * @param {Spot[]} spots
 * @returns {(spot: Spot) => Point}
 */
export function projectionFor(spots) {
  const middle = middleMeridian(spots);
  return ([latitude, longitude]) => {
    const north = Math.max(-FURTHEST_LATITUDE, Math.min(latitude, FURTHEST_LATITUDE));
    return {
      x: EARTH_RADIUS * RADIANS * (((longitude - middle + 900) % 360) - 180),
      y: -EARTH_RADIUS * Math.asinh(Math.tan(north * RADIANS)),
    };
  };
}

/**
 * The metres on the ground in one of the plane's.
 * @param {number} y
 */
export const groundScale = (y) => 1 / Math.cosh(y / EARTH_RADIUS);

/** @param {Point[]} points */
export function boundsOf(points) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

/**
 * The longest of 1, 2, 5, 10, 20 and so on that fits.
 * @param {number} metres
 */
export function roundLength(metres) {
  const power = 10 ** Math.floor(Math.log10(metres));
  return power * ([5, 2].find((step) => step * power <= metres) ?? 1);
}

/** @param {number} metres */
export function distance(metres) {
  if (metres < 995) return `${metres < 100 ? metres : Math.round(metres / 10) * 10} m`;
  return `${number(metres < 99_950 ? Math.round(metres / 100) / 10 : Math.round(metres / 1000))} km`;
}
