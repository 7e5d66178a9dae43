// The pictures of an article that the browser keeps.
import { fileAddress, picturesOf } from '../core/pictures.js';

/**
 * Throws if the server goes away, so that the article is read again later. A file that it has lost is left out.
 * @param {FullEntry} article
 * @param {Record<string, Blob>} earlier What an earlier copy of the article had.
 */
export async function downloadPictures(article, earlier = {}) {
  /** @type {Record<string, Blob>} */
  const pictures = {};
  for (const { sha256 } of picturesOf(article).values()) {
    if (earlier[sha256]) pictures[sha256] = earlier[sha256];
    if (pictures[sha256]) continue;
    const response = await fetch(fileAddress(sha256), { cache: 'no-store', priority: 'low' });
    if (response.ok) pictures[sha256] = await response.blob();
    else if (response.status !== 404) throw new Error(`A picture was answered with status ${response.status}.`);
  }
  return pictures;
}
