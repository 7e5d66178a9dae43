// Pictures for the links that were fetched without them, once the user has seen what they will take.
import { get, send } from '../core/api.js';
import { button, template } from '../core/dom.js';
import { count, size } from '../core/format.js';
import { ask } from '../parts/dialog.js';
import { toast } from '../parts/toast.js';

const PANEL = template`
  <section class="card">
    <header data-ref="header"><h2>Pictures</h2></header>
    <p class="hint" data-ref="state" role="status"></p>
  </section>`;

/** @param {AbortSignal} signal */
export function picturesPanel(signal) {
  const view = PANEL();
  let cost = '';

  async function draw() {
    /** @type {{enabled: boolean, links: number, pictures: number, bytes: number}} */
    const { enabled, links, pictures, bytes } = await get('/v1/pictures', {}, signal);
    cost = `${count(links, 'link')} ${links === 1 ? 'was' : 'were'} fetched without pictures.
      Keeping them takes about ${count(pictures, 'download')} and ${size(bytes)} of disk.`;
    keepButton.hidden = !enabled || !links;
    view.state.textContent = enabled
      ? `Each article’s pictures are kept with its text. ${links ? cost : ''}`
      : 'None are kept, since LIFESTREAM_PICTURES is off on the server.';
  }

  async function keep() {
    toast(`Keeping the pictures of ${count((await send('POST', '/v1/pictures')).links, 'link')}`);
    await draw();
  }

  const confirm = () => ask('Keep their pictures?', `${cost} You can pause that under Health.`, 'Keep pictures', keep);
  const keepButton = Object.assign(button('Keep their pictures', confirm, 'small writes apart'), { hidden: true });
  view.header.append(keepButton);
  // The other settings work without the server.
  draw().catch(() => view.root.remove());
  return view.root;
}
