// Sending files to the library. They are too large to wait in the browser, so a failure is told at once.
import { ApiError, address, upload } from '../core/api.js';
import { holdPage } from '../core/router.js';

const MAX_MIB = 200;

/** @typedef {{subject_id: string, correlation_id: string}} Receipt */

/**
 * @param {File} file
 * @param {Params} fields
 * @param {(fraction: number) => void} onSent
 * @returns {Promise<Receipt>}
 */
async function sendFile(file, fields, onSent) {
  // A browser would send all of it before it heard the refusal.
  if (file.size > MAX_MIB * 2 ** 20) throw new ApiError(`It is larger than ${MAX_MIB} MiB.`, 413);
  if (file.size === 0) throw new ApiError('It is empty.', 400);
  /** @type {Receipt[]} */
  const lines = [];
  const path = address('/v1/files', { name: file.name, source_context: 'web', ...fields });
  await upload(path, file, onSent, (line) => lines.push(line));
  return lines[0];
}

/**
 * One after another. `problem` is about the last that failed.
 * @param {File[]} files
 * @param {Params} fields
 * @param {(news: string) => void} onProgress
 */
export async function sendFiles(files, fields, onProgress) {
  /** @type {Receipt[]} */
  const receipts = [];
  /** @type {File[]} */
  const failed = [];
  let problem = '';
  for (const [index, file] of files.entries()) {
    const which = files.length > 1 ? ` (${index + 1} of ${files.length})` : '';
    const onSent = (/** @type {number} */ part) =>
      onProgress(`Uploading ${file.name}${which}: ${Math.round(100 * part)}%`);
    onSent(0);
    try {
      receipts.push(await holdPage(sendFile(file, fields, onSent)));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      failed.push(file);
      const others = failed.length > 1 ? ` and ${failed.length - 1} more were` : ' was';
      problem = `${file.name}${others} not uploaded. ${error.message}`;
    }
  }
  return { receipts, failed, problem };
}
