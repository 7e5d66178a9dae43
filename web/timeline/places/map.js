// A day's track, stays and names. It is drawn from those alone, so no other site learns where the user was.
import { template } from '../../core/dom.js';
import { svg } from '../../core/icons.js';
import { boundsOf, distance, groundScale, projectionFor, roundLength, spotOf } from './geometry.js';
import { followGestures } from './gestures.js';

const MAP = template`
  <figure class="map">
    <div class="surface" data-ref="surface" tabindex="0" role="img"></div>
    <div class="zoom">
      <button data-ref="inButton" aria-label="Zoom in">+</button>
      <button data-ref="outButton" aria-label="Zoom out">−</button>
      <button data-ref="fitButton" class="icon" data-icon="restore" title="Show the whole day"></button>
    </div>
  </figure>`;

const MARGIN = 52;
const SMALLEST_EXTENT = 600;
const ZOOM_RANGE = [5e-6, 4]; // pixels for a metre
const SCALE_PIXELS = 110;
const MARKER = 11;
const FINGER = 32;
const LETTER = 7.6;
const LINE = 16;
const LONGEST_LABEL = 22;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };

/** @typedef {import('./geometry.js').Point} Point */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{spot: Spot, name: string | null, stay?: Stay, number?: number}} Marker */

/**
 * The number of each stay's marker. Stays at one place share theirs.
 * @param {Leg[]} legs
 */
export function numberStays(legs) {
  /** @type {Map<Stay, number>} */
  const numbers = new Map();
  /** @type {(string | Stay)[]} */
  const seen = [];
  for (const leg of legs) {
    if (leg.kind !== 'stay') continue;
    const key = leg.place_subject_id ?? leg;
    numbers.set(leg, seen.indexOf(key) + 1 || seen.push(key));
  }
  return numbers;
}

/**
 * The day's stays, and then the other named places as landmarks.
 * @param {Leg[]} legs @param {NamedPlace[]} places
 */
function markersOf(legs, places) {
  /** @type {Marker[]} */
  const markers = [];
  for (const [stay, number] of numberStays(legs))
    markers[number - 1] ??= { spot: spotOf(stay), name: stay.name, stay, number };
  const visited = new Set(markers.map(({ stay }) => stay?.place_subject_id));
  const others = places.filter((place) => !visited.has(place.subject_id));
  return markers.concat(others.map((place) => ({ spot: spotOf(place), name: place.name })));
}

/** @param {Box} a @param {Box} b */
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/**
 * Beside its marker, wherever there is room. It adds itself to what is `taken`.
 * @param {string} name @param {Point} at @param {Box[]} taken @param {number} width
 */
function label(name, { x, y }, taken, width) {
  const letters = [...name];
  const text = letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join('')}…` : name;
  const length = Math.min(letters.length, LONGEST_LABEL) * LETTER;
  const gap = MARKER + 3;
  const centred = Math.max(2, Math.min(x - length / 2, width - length - 2));
  const box = [
    [centred, y - gap - LINE],
    [centred, y + gap],
    [x + gap, y - LINE / 2],
    [x - gap - length, y - LINE / 2],
  ]
    .map(([left, top]) => ({ left, top, right: left + length, bottom: top + LINE }))
    .find((each) => each.left >= 0 && each.right <= width && !taken.some((other) => overlap(each, other)));
  if (!box) return '';
  taken.push(box);
  return svg('text', { class: 'name', x: box.left + length / 2, y: box.top + LINE / 2 }, text);
}

/**
 * A grid whose squares are as long as the bar.
 * @param {number} metresPerPixel @param {Point} origin @param {Point} size
 */
function gridAndScale(metresPerPixel, origin, size) {
  const metres = roundLength(SCALE_PIXELS * metresPerPixel);
  const step = metres / metresPerPixel;
  let lines = '';
  for (let x = origin.x % step; x < size.x; x += step) lines += `M${x} 0V${size.y}`;
  for (let y = origin.y % step; y < size.y; y += step) lines += `M0 ${y}H${size.x}`;
  return [
    svg('path', { class: 'grid', d: lines }),
    svg(
      'g',
      { class: 'scale', transform: `translate(12 ${size.y - 12})` },
      svg('path', { d: `M0 -5V0H${step}V-5` }),
      svg('text', { x: 5, y: -6 }, distance(metres)),
    ),
  ];
}

/**
 * @param {Leg[]} legs At least one.
 * @param {NamedPlace[]} places
 * @param {(stay: Stay) => unknown} [onChosen]
 */
export function dayMap(legs, places = [], onChosen) {
  const view = MAP();
  const spots = legs.flatMap((leg) => (leg.kind === 'stay' ? [spotOf(leg)] : leg.path));
  const project = projectionFor(spots);
  const bounds = boundsOf(spots.map(project));
  const middle = { x: (bounds.left + bounds.right) / 2, y: (bounds.top + bounds.bottom) / 2 };
  const tracks = legs.flatMap((leg) => (leg.kind === 'journey' ? [leg.path.map(project)] : []));
  const markers = markersOf(legs, places);
  const size = { x: 0, y: 0 };
  let centre = middle;
  let zoom = 1;

  /** @param {Point} point */
  const onScreen = ({ x, y }) => ({
    x: size.x / 2 + (x - centre.x) * zoom,
    y: size.y / 2 + (y - centre.y) * zoom,
  });

  function drawMarkers() {
    const shown = markers
      .map((marker) => ({ ...marker, ...onScreen(project(marker.spot)) }))
      .filter(({ x, y }) => x > -MARKER && x < size.x + MARKER && y > -MARKER && y < size.y + MARKER);
    const taken = shown.map(({ x, y }) => ({
      left: x - MARKER,
      top: y - MARKER,
      right: x + MARKER,
      bottom: y + MARKER,
    }));
    const buttons = { left: size.x - 56, top: 0, right: size.x, bottom: 150 };
    taken.push(buttons);
    const drawn = shown.map(({ x, y, name, stay, number }) => {
      const group = svg(
        'g',
        { class: stay ? (name ? 'stay named' : 'stay') : 'landmark' },
        stay ? svg('rect', { x: x - FINGER / 2, y: y - FINGER / 2, width: FINGER, height: FINGER }) : '',
        svg('circle', { cx: x, cy: y, r: stay ? MARKER : 4 }),
        stay ? svg('text', { class: 'number', x, y }, String(number)) : '',
        name ? label(name, { x, y }, taken, size.x) : '',
      );
      if (stay && onChosen) group.onclick = () => onChosen(stay);
      return group;
    });
    return drawn.reverse();
  }

  function draw() {
    const [grid, scale] = gridAndScale(groundScale(centre.y) / zoom, onScreen(middle), size);
    const lines = tracks.map((track) => {
      const points = track.map(onScreen).map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`);
      return svg('polyline', { class: 'track', points: points.join(' ') });
    });
    // A stay marks where most journeys begin.
    const starts = tracks.map(([start]) => onScreen(start));
    lines.push(...starts.map(({ x, y }) => svg('circle', { class: 'start', cx: x, cy: y, r: 5 })));
    const north = svg('text', { class: 'north', x: 12, y: 22 }, '↑ N');
    view.surface.replaceChildren(svg('svg', {}, grid, ...lines, ...drawMarkers(), scale, north));
  }

  /** @param {boolean} moved Once it is, a finger moves the map and no longer the page. */
  function show(moved) {
    view.root.classList.toggle('moved', moved);
    view.fitButton.hidden = !moved;
    draw();
  }

  function fit() {
    /** @param {number} pixels @param {number} extent */
    const fitting = (pixels, extent) =>
      Math.max(pixels - 2 * MARGIN, MARGIN) / Math.max(extent, SMALLEST_EXTENT / groundScale(middle.y));
    centre = middle;
    zoom = Math.min(
      fitting(size.x - MARGIN / 2, bounds.right - bounds.left),
      fitting(size.y, bounds.bottom - bounds.top),
    );
    show(false);
  }

  /** @param {number} dx @param {number} dy */
  function pan(dx, dy) {
    const reach = Math.max(size.x, size.y) / zoom;
    centre = {
      x: Math.max(bounds.left - reach, Math.min(centre.x - dx / zoom, bounds.right + reach)),
      y: Math.max(bounds.top - reach, Math.min(centre.y - dy / zoom, bounds.bottom + reach)),
    };
    show(true);
  }

  /** @param {number} factor */
  function magnify(factor, x = size.x / 2, y = size.y / 2) {
    const before = zoom;
    zoom = Math.max(ZOOM_RANGE[0], Math.min(zoom * factor, ZOOM_RANGE[1]));
    pan((x - size.x / 2) * (1 - zoom / before), (y - size.y / 2) * (1 - zoom / before));
  }

  const names = markers.flatMap(({ stay, name }) => (stay && name ? [name] : []));
  view.surface.ariaLabel = ['Map of the day', ...names].join(', ');
  view.surface.onkeydown = (event) => {
    if (!Object.hasOwn(ARROWS, event.key) || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    pan(...ARROWS[event.key]);
  };
  view.inButton.onclick = () => magnify(2);
  view.outButton.onclick = () => magnify(1 / 2);
  view.fitButton.onclick = fit;
  followGestures(view.surface, pan, magnify);
  new ResizeObserver(([{ contentRect }]) => {
    Object.assign(size, { x: contentRect.width, y: contentRect.height });
    if (view.root.classList.contains('moved')) draw();
    else fit();
  }).observe(view.surface);
  return view.root;
}

/**
 * A day at one place needs no map.
 * @param {{legs?: Leg[]}} period An answer of /v1/days.
 */
export const drawDayMap = ({ legs = [] }) =>
  legs.length > 1 || legs[0]?.kind === 'journey' ? dayMap(legs) : null;
