// The writes that can wait for the server, and what each of them does.
import { standInId } from './queue.js';

/**
 * Null for one that cannot wait. What a search finds, for one, may be other links by the time that it arrives.
 * @param {Queued} change
 * @returns {Effect | null}
 */
export function effectOf(change) {
  const { method, path, body = {} } = change;
  const [, , collection, id, verb] = path.split('/').map(decodeURIComponent);
  /** @param {string[]} links @param {object} fields @returns {Effect} */
  const edit = (links, fields) => ({ kind: 'edit', links, fields });

  if (collection === 'annotations') {
    if (method === 'DELETE') return { kind: 'unannotate', links: [], annotation: id, fields: {} };
    const { link_subject_id, quote = '', note = '', ...anchor } = body;
    const annotation = id ?? standInId(change);
    return { kind: 'annotate', links: [link_subject_id], annotation, fields: { quote, note, anchor } };
  }
  if (collection === 'notes') return { kind: 'save', links: [standInId(change)], fields: body };
  if (collection !== 'links') return null;
  if (!id) return { kind: 'save', links: [standInId(change)], fields: body };
  if (id === 'bulk')
    return body.subject_ids ? edit(body.subject_ids, body.changes ?? { trashed: body.action === 'trash' }) : null;
  if (verb === 'place') return { kind: 'place', links: [id], fields: { progress: body.progress, place: body.text } };
  if (verb) return verb === 'restore' ? edit([id], { trashed: false }) : null;
  return edit([id], method === 'DELETE' ? { trashed: true } : body);
}
