// The service worker: it keeps the app's own files, so that the app opens without the server. It never sees data.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// The server fills this in, so each release has another worker, with a cache of its own.
const FOLDER = '/assets/VERSION/';
const UNVERSIONED = ['/assets/icon.svg', '/assets/icon.png', '/manifest.webmanifest'];
const SCREENS = /^\/($|(bookmarks|read|save|settings|timeline)(\/|$))/;
const PATIENCE_MS = 3000;

async function keepFiles() {
  /** @type {string[]} */
  const names = await (await fetch(`${FOLDER}files.json`)).json();
  const cache = await caches.open(FOLDER);
  // The page comes first: if the server is upgraded meanwhile, the files of this release then fail.
  await cache.add('/');
  await cache.addAll([...UNVERSIONED, ...names.map((name) => FOLDER + name)]);
  await worker.skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) if (name !== FOLDER) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {RequestInfo} request */
const kept = (request) => caches.match(request, { cacheName: FOLDER, ignoreVary: true });

/**
 * The server's page if it comes in time, so that an upgrade shows at once.
 * @param {Request} request
 */
async function openPage(request) {
  const fresh = fetch(request);
  /** @type {Promise<null>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const response = await Promise.race([fresh.catch(() => null), late]);
  return response && response.status < 500 ? response : ((await kept('/')) ?? fresh);
}

worker.addEventListener('install', (event) => event.waitUntil(keepFiles()));
worker.addEventListener('activate', (event) => event.waitUntil(takeOver()));
worker.addEventListener('fetch', (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin || request.method !== 'GET') return;
  if (request.mode === 'navigate' && SCREENS.test(pathname)) event.respondWith(openPage(request));
  else if (pathname.startsWith(FOLDER) || UNVERSIONED.includes(pathname))
    event.respondWith(kept(request).then((response) => response ?? fetch(request)));
});
