import { ApiError } from '../core/api.js';
import { openInbox } from './inbox.js';
import { openSubscriptions } from './subscriptions.js';

/** @type {OpenScreen} */
export function open(main, signal, argument) {
  if (argument && argument !== 'feeds') throw new ApiError('There is no such page.', 404);
  return argument ? openSubscriptions(main, signal) : openInbox(main, signal);
}
