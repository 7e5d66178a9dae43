// Sets up and removes the service worker.

/** Browsers allow a service worker only by HTTPS, or from their own machine. */
export const opensOffline = 'serviceWorker' in navigator;

export function installWorker() {
  const rules = { createScriptURL: (/** @type {string} */ url) => url };
  const policy = window.trustedTypes?.createPolicy('lifestream-worker', rules) ?? rules;
  // It fails while the server is away, and is tried again at the next visit.
  navigator.serviceWorker.register(policy.createScriptURL('/worker.js')).catch(() => {});
}

export async function removeWorker() {
  await (await navigator.serviceWorker.getRegistration())?.unregister();
  await Promise.all((await caches.keys()).map((name) => caches.delete(name)));
}
