// The service worker: it keeps the app's own files, so that the app opens without the server. The only data
// that it sees is what a phone shares, which comes as a form that no page could read.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// The server fills this in, so each release has another worker, with a cache of its own.
const FOLDER = '/assets/VERSION/';
const UNVERSIONED = ['/assets/icon.svg', '/assets/icon.png', '/manifest.webmanifest'];
const SCREENS = /^\/($|(bookmarks|inbox|read|save|settings|timeline)(\/|$))/;
const SHARED = 'shared';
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
  for (const name of await caches.keys()) if (name !== FOLDER && name !== SHARED) await caches.delete(name);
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

/**
 * Any site can post this, so it is only kept for the user to confirm.
 * @param {Request} request
 */
async function keepShare(request) {
  const headers = { 'Content-Type': request.headers.get('Content-Type') ?? '' };
  await (await caches.open(SHARED)).put('/shared', new Response(await request.blob(), { headers }));
  return Response.redirect('/save?shared=1', 303);
}

/**
 * Spares the API's requests the wait for a worker that has nothing to say to them, in browsers that can.
 * @param {ExtendableEvent & {addRoutes?: (routes: object) => Promise<void>}} install
 */
const stepAside = (install) => install.addRoutes?.({ condition: { urlPattern: '/v1/*' }, source: 'network' });

worker.addEventListener('install', (event) => event.waitUntil(Promise.all([stepAside(event), keepFiles()])));
worker.addEventListener('activate', (event) => event.waitUntil(takeOver()));
worker.addEventListener('fetch', (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin) return;
  if (request.method === 'POST' && pathname === '/save') event.respondWith(keepShare(request));
  if (request.method !== 'GET') return;
  if (request.mode === 'navigate' && SCREENS.test(pathname)) event.respondWith(openPage(request));
  else if (pathname.startsWith(FOLDER) || UNVERSIONED.includes(pathname))
    event.respondWith(kept(request).then((response) => response ?? fetch(request)));
});
