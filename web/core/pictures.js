// Where the pictures that the server keeps are.

/** @param {string} sha256 */
export const fileAddress = (sha256) => `/v1/files/${sha256}`;

/**
 * By the addresses that the reading copy of any version has for them.
 * @param {FullEntry} entry An earlier release may have kept it in the browser, without `files`.
 */
export const picturesOf = (entry) =>
  new Map(entry.files?.filter(({ role }) => role === 'picture').map((file) => [file.url, file]));
