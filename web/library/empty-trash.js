import { get, send } from '../core/api.js';
import { count } from '../core/format.js';
import { refreshAll } from '../core/live.js';
import { ask } from '../parts/dialog.js';

/** The server is held to the number that the user was shown. */
export async function askToEmptyTrash() {
  const { links } = await get('/v1/trash');
  const warning = `This erases ${count(links, 'link')} for good, with their text, highlights, files and history. There is no undo.`;
  ask('Empty the trash?', warning, 'Erase', async () => {
    await send('POST', '/v1/trash/empty', { expect: links });
    refreshAll();
  });
}
