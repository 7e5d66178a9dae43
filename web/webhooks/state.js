// How a webhook's receiver is doing, for its own row and for Health.
import { link, make } from '../core/dom.js';
import { ago, dotted, number } from '../core/format.js';
import { line } from '../settings/line.js';

/** @param {Webhook} webhook */
export function stateOf({ paused, waiting, last_delivered_at, failing_since, failure }) {
  if (paused) return failure ? `Paused after a failure: ${failure}` : 'Paused';
  const sent = last_delivered_at ? `Last sent ${ago(last_delivered_at)}` : 'Nothing sent yet';
  return dotted(
    failing_since ? `Began to fail ${ago(failing_since)}: ${failure}` : sent,
    waiting > 0 && `${number(waiting)} waiting`,
  );
}

/** @param {Webhook[]} webhooks */
export const webhookLines = (webhooks = []) =>
  webhooks.map((webhook) => {
    const lamp = webhook.failure ? make('span', 'lamp failed', 'Failing') : make('span', 'lamp', 'Ready');
    const name = link('/settings/webhooks', '', `Webhook: ${webhook.name}`);
    return line(name, stateOf(webhook), webhook.paused ? '' : lamp);
  });
