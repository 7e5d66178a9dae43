/** @type {Record<string, string>} Strokes on a grid of 24. */
const PATHS = {
  alert: 'M12 4 3 20h18zM12 10v4.5M12 17.3v.2',
  archive: 'M3 5h18v4H3zM5 9v10h14V9M10 13h4',
  back: 'M19 12H5M11 6l-6 6 6 6',
  book: 'M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13',
  calendar: 'M4 6h16v14H4zM4 10.5h16M8 3.5v4M16 3.5v4',
  check: 'M5 12.5l4.5 4.5L19 7.5',
  clock: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3.5 2',
  close: 'M6 6l12 12M18 6 6 18',
  download: 'M12 4v11M7 10l5 5 5-5M4 20h16',
  edit: 'M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5',
  feed: 'M5 11a8 8 0 0 1 8 8M5 5a14 14 0 0 1 14 14M6 17a1 1 0 1 0 0 2 1 1 0 0 0 0-2',
  file: 'M6 3h8l4 4v14H6zM14 3v4h4M9 12h6M9 16h6',
  forward: 'M5 12h14M13 6l6 6-6 6',
  gauge: 'M5 18a8.5 8.5 0 1 1 14 0M12 13.5 16 9',
  globe: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18',
  help: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9.5 9.7a2.5 2.5 0 1 1 3.7 2.2c-.8.4-1.2.9-1.2 1.7M12 16.6v.2',
  highlight: 'M9 15l-2-3 9-9 5 5-9 9zM9 15l-3 3h4l2-1M4 21.5h16',
  image: 'M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9v.2',
  inbox: 'M3.5 13 6 5h12l2.5 8v6h-17zM3.5 13h5l1 2.5h5l1-2.5h5',
  keyboard: 'M3 6h18v12H3zM7 10h.2M11 10h.2M15 10h2M8 14.5h8',
  library: 'M6 3.5h12V21l-6-4.5L6 21z',
  link: 'M9.5 14.5l5-5M11 7l2-2a4.2 4.2 0 0 1 6 6l-2 2M13 17l-2 2a4.2 4.2 0 0 1-6-6l2-2',
  menu: 'M4 7h16M4 12h16M4 17h16',
  music: 'M9 17.5V6l10-2v11.5M9 17.5a2.5 2.5 0 1 0-5 0 2.5 2.5 0 0 0 5 0M19 15.5a2.5 2.5 0 1 0-5 0 2.5 2.5 0 0 0 5 0',
  next: 'M6 5.5v13l9-6.5zM18.5 5.5v13',
  note: 'M4 5h16v11H11l-4 4v-4H4z',
  outside: 'M14 4h6v6M20 4l-9 9M10 6H5v13h13v-5',
  pin: 'M8 4h8M9.5 4v6L6 14.5h12L14.5 10V4M12 14.5V21',
  place: 'M12 21c-4-4.5-6.5-8-6.5-11.5a6.5 6.5 0 0 1 13 0C18.5 13 16 16.5 12 21M12 7.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4',
  plus: 'M12 5v14M5 12h14',
  restore: 'M4 5v5h5M4.5 10A8 8 0 1 1 5 16',
  route: 'M6 20a2 2 0 1 0 0-4 2 2 0 0 0 0 4M18 8a2 2 0 1 0 0-4 2 2 0 0 0 0 4M8 18h7a3 3 0 0 0 0-6H9a3 3 0 0 1 0-6h7',
  search: 'M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5 20 20',
  settings: 'M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4M9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4',
  tag: 'M4 4h8l8.5 8.5-8 8L4 12zM8.5 8.5v.2',
  thermometer: 'M10 14V5a2 2 0 0 1 4 0v9a4 4 0 1 1-4 0M12 10v7',
  timeline: 'M3 12h4l3-7 4 14 3-7h4',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5',
  type: 'M2.5 19 8 5l5.5 14M4.5 14h7M21 19v-7M21 15.5a3 3.5 0 1 0-6 0 3 3.5 0 0 0 6 0',
  unread: 'M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16M12 11a1 1 0 1 0 0 2 1 1 0 0 0 0-2',
  upload: 'M12 16V5M7 10l5-5 5 5M4 20h16',
};

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svg(name, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

/** @param {string} name */
export const icon = (name) =>
  svg(
    'svg',
    { class: 'glyph', viewBox: '0 0 24 24', 'aria-hidden': 'true' },
    svg('path', { d: PATHS[name] }),
  );
