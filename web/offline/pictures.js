// The pictures of an article that the browser keeps.
import { ApiError } from '../core/api.js';
import { fileAddress, picturesOf } from '../core/pictures.js';

/** @param {string} sha256 */
async function download(sha256) {
  const response = await fetch(fileAddress(sha256));
  if (response.ok) return response.blob();
  if (response.status !== 404) throw new Error(response.statusText);
}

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
    const picture = await download(sha256).catch(() => {
      throw new ApiError('A picture could not be downloaded.', 0);
    });
    if (picture) pictures[sha256] = picture;
  }
  return pictures;
}
