// What the browser keeps ends with its session.
import { count } from '../core/format.js';
import { ask } from '../parts/dialog.js';
import { opensOffline, removeWorker } from './install.js';
import { readQueue, unsent } from './queue.js';
import { empty } from './store.js';

/**
 * Asks first if changes would be lost.
 * @param {() => Promise<unknown>} leave
 */
export async function confirmLeaving(leave) {
  await readQueue();
  const amount = unsent().length;
  if (!amount) return leave();
  const loss = `${count(amount, 'change')} ${amount === 1 ? 'has' : 'have'} not reached the server, and will be lost.`;
  ask('Sign out?', loss, 'Sign out anyway', leave);
}

export async function clearBrowser() {
  localStorage.clear();
  await empty('changes', 'cards', 'articles');
  if (opensOffline) await removeWorker();
}
