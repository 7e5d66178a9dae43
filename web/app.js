// Signs in, then hands the page to the router.
import { ApiError, onSignedOut, useStandIn } from './core/api.js';
import { refreshAll, setLive } from './core/live.js';
import { applyPreferences } from './core/preferences.js';
import { startRouter } from './core/router.js';
import { may, resumeSession } from './core/session.js';
import { open as openLibrary } from './library/screen.js';
import { startKeeping } from './offline/articles.js';
import { startDelivery } from './offline/delivery.js';
import { installWorker, opensOffline } from './offline/install.js';
import { onQueueChange, readQueue } from './offline/queue.js';
import { standIn } from './offline/stand-in.js';
import { showShell } from './parts/shell.js';
import { askToSignIn } from './parts/sign-in.js';
import { toast } from './parts/toast.js';

/** @type {Record<string, () => Promise<{open: OpenScreen}>>} By the first segment of the path. */
const SCREENS = {
  '': async () => ({ open: openLibrary }),
  inbox: () => import('./feeds/screen.js'),
  read: () => import('./reader/screen.js'),
  save: () => import('./library/save.js'),
  settings: () => import('./settings/screen.js'),
  timeline: () => import('./timeline/screen.js'),
};

/** @type {Record<string, string>} The addresses that linkding's extension and bookmarklet open. */
const LINKDING_PATHS = { '/bookmarks': '/', '/bookmarks/new': '/save' };

/** Handlers need no catch of their own: whatever the server refuses is shown here. */
addEventListener('unhandledrejection', (event) => {
  if (event.reason instanceof ApiError) toast(event.reason.message, { failed: true });
  if (event.reason instanceof ApiError || event.reason?.name === 'AbortError') event.preventDefault();
});

/** @param {string} path */
function moveTo(path) {
  history.replaceState(null, '', path + location.search);
}

applyPreferences();
const [problem] = await Promise.all([resumeSession(), readQueue()]);
if (problem !== null) await askToSignIn(problem);
onSignedOut(() => location.reload());

const path = LINKDING_PATHS[location.pathname.replace(/\/$/, '')];
if (path) moveTo(path);
if (may('read')) setLive(true);
else moveTo('/save');
useStandIn(standIn);
onQueueChange(undefined, refreshAll);
startRouter(showShell(), SCREENS);
startDelivery();
if (may('read')) startKeeping();
if (opensOffline) installWorker();
// With no worker, only the screens that this tab has loaded will open once the server is away.
else for (const load of Object.values(SCREENS)) load().catch(() => {});
