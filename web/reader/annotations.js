// Changes to a link's highlights and notes, each with an Undo.
import { pathOf } from '../core/api.js';
import { change } from '../core/changes.js';
import { toast } from '../parts/toast.js';

/** @param {string} link @param {Passage} highlight */
function put(link, { subject_id, quote, note, anchor }) {
  const body = { link_subject_id: link, quote, note, ...anchor };
  return subject_id
    ? change('PUT', pathOf('annotations', subject_id), body)
    : change('POST', '/v1/annotations', body);
}

export class Annotations {
  #link;
  #changed;

  /**
   * @param {string} link Its subject id.
   * @param {() => unknown} changed
   */
  constructor(link, changed) {
    this.#link = link;
    this.#changed = changed;
  }

  /** @param {Passage} highlight */
  async save(highlight) {
    const made = await put(this.#link, highlight);
    await this.#announce(highlight.subject_id ? 'Changed' : 'Added', highlight, made);
  }

  /** @param {Passage} highlight */
  async remove(highlight) {
    const made = await change('DELETE', pathOf('annotations', highlight.subject_id ?? ''));
    await this.#announce('Removed', highlight, made);
  }

  /** @param {string} verb @param {Passage} highlight @param {{waiting: boolean, undo: () => Promise<unknown>}} made */
  #announce(verb, { quote }, { waiting, undo }) {
    toast(`${verb} the ${quote ? 'highlight' : 'note'}${waiting ? ', waiting for the server' : ''}`, {
      undo: () => undo().then(this.#changed),
    });
    return this.#changed();
  }
}
