// The browser's database, which plain HTTP has too.

/** @typedef {'changes' | 'cards' | 'articles'} Table */

/** @type {Promise<IDBDatabase> | null} */
let opening = null;

/** @returns {Promise<IDBDatabase>} */
const open = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open('lifestream', 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore('changes', { keyPath: 'order', autoIncrement: true });
      request.result.createObjectStore('cards', { keyPath: 'subject_id' });
      request.result.createObjectStore('articles', { keyPath: 'subject_id' });
    };
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onclose = () => (opening = null);
      // A later release may want to upgrade it from another tab.
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
  });

/**
 * Runs `work` as one transaction.
 * @param {Table[]} tables
 * @param {IDBTransactionMode} mode
 * @param {(...stores: IDBObjectStore[]) => IDBRequest | void} work
 * @returns {Promise<any>} The result of the request that `work` returns, once all is stored.
 */
export async function transact(tables, mode, work) {
  const database = await (opening ??= open());
  // Articles can be read again, but a change exists nowhere else.
  const durability = tables.includes('changes') ? 'strict' : 'relaxed';
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(tables, mode, { durability });
    const request = work(...tables.map((table) => transaction.objectStore(table)));
    transaction.oncomplete = () => resolve(request?.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {Table} table @returns {Promise<any[]>} None in a browser that is set to store nothing. */
export const readAll = (table) => transact([table], 'readonly', (store) => store.getAll()).catch(() => []);

/** @param {...Table} tables */
export const empty = (...tables) =>
  transact(tables, 'readwrite', (...stores) => stores.forEach((store) => store.clear())).catch(() => {});
