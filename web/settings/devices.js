// The ways to save from elsewhere, the tokens that they need, and the browsers that are signed in.
import { get, pathOf, send } from '../core/api.js';
import { button, onSubmit, template } from '../core/dom.js';
import { day, dotted } from '../core/format.js';
import { may, signOut } from '../core/session.js';
import { copyable } from '../parts/copyable.js';
import { ask, showDialog } from '../parts/dialog.js';
import { toast } from '../parts/toast.js';
import { assistantCard } from './assistant.js';
import { line } from './line.js';

const PANEL = template`
  <div>
    <section class="card fields">
      <h2>Save from this browser</h2>
      <p>Drag this to your bookmarks bar, and press it on any page. Text that you have selected becomes the note.</p>
      <p><a class="button" data-ref="bookmarkletLink" data-icon="plus">Save to lifestream</a></p>
    </section>
    <section class="card fields">
      <h2>Save from your phone</h2>
      <ol>
        <li>Open a one-time sign-in link on the phone.</li>
        <li>In the browser's menu, choose <em>Install app</em> or <em>Add to Home Screen</em>. This needs HTTPS.</li>
        <li>On Android, lifestream is now in the share sheet. On an iPhone, share through a linkding app, with a token.</li>
      </ol>
      <div data-ref="code"><button data-ref="codeButton" data-icon="link">Make a sign-in link</button></div>
      <p class="hint" data-ref="thisMachineOnly" hidden>This address works only on this machine. For a phone, put a proxy
        or a VPN in front of lifestream, and set <code>LIFESTREAM_EXTERNAL_URL</code>.</p>
    </section>
    <section class="card fields">
      <h2>Tokens</h2>
      <p>Apps and browser extensions made for linkding work with lifestream. Give each a token of its own, so that you
        can revoke it alone.</p>
      <p class="hint" data-ref="ownerOnly">Only the owner's token can manage tokens.</p>
      <form data-ref="tokenForm" class="filters">
        <label>Name <input data-ref="nameInput" placeholder="phone" autocapitalize="none" required></label>
        <label>It may
          <select data-ref="scopeSelect">
            <option value="full">Read and change</option>
            <option value="save">Only save</option>
            <option value="read">Only read</option>
          </select>
        </label>
        <button class="primary">Make a token</button>
        <p class="problem" role="alert" hidden></p>
      </form>
      <ul class="rows" data-ref="tokens"></ul>
    </section>
    <section class="card fields" data-ref="browserCard">
      <h2>Browsers</h2>
      <p>These are signed in. Revoke one that you have lost, and anything added from it that you do not know.</p>
      <ul class="rows" data-ref="browsers"></ul>
    </section>
  </div>`;

const SET_UP = template`
  <div class="fields">
    <p>Copy it now: it is shown only once.</p>
    <ol class="steps">
      <li>Install a linkding app or browser extension, and open its settings.</li>
      <li data-ref="server">As the server's address, or base URL, enter</li>
      <li data-ref="token">As the API token, enter</li>
    </ol>
    <div data-ref="script"><p class="hint">Or, from a script:</p></div>
  </div>`;

function bookmarklet() {
  const query =
    'new URLSearchParams({url:location.href,title:document.title,text:getSelection(),auto_close:1})';
  return `javascript:void(open('${location.origin}/save?'+${query},'_blank','width=480,height=640,noopener'))`;
}

/** @param {Token} made */
function showSetUp({ name, token = '' }) {
  const view = SET_UP();
  const command = `curl -H 'Authorization: Bearer ${token}' -d '{"url": "https://example.com"}' ${location.origin}/v1/links`;
  view.server.append(copyable("The server's address", location.origin));
  view.token.append(copyable('The token', token));
  view.script.append(copyable('A command that saves a link', command));
  showDialog(`The token “${name}”`, view.root);
}

/** @type {OpenScreen} */
export async function openDevices(panel, signal) {
  const view = PANEL();

  /** @param {Token} token */
  function revokeButton({ name, signed_in_with }) {
    const effect = `${signed_in_with ? 'That browser' : 'Whatever uses it'} is signed out at once.`;
    const revoke = () => send('DELETE', pathOf('tokens', name)).then(showTokens);
    return button('Revoke', () => ask(`Revoke “${name}”?`, effect, 'Revoke', revoke), 'small');
  }

  /** @param {Token} token */
  function tokenLine(token) {
    const { name, scope, created_at, made_by } = token;
    return line(
      name,
      dotted(`Scope: ${scope}`, created_at && `made ${day(created_at)}`, made_by && `added from ${made_by}`),
      scope === 'owner' ? '' : revokeButton(token),
    );
  }

  /** @param {Token} browser @param {boolean} isThisOne */
  function browserLine(browser, isThisOne) {
    const { name, created_at, signed_in_with, made_by } = browser;
    return line(
      name,
      dotted(
        isThisOne && 'This browser',
        `Signed in ${day(created_at)} with “${signed_in_with}”`,
        made_by && `added from ${made_by}`,
      ),
      isThisOne ? button('Sign out', signOut, 'small') : revokeButton(browser),
    );
  }

  async function showTokens() {
    /** @type {[{items: Token[]}, Token]} */
    const [{ items }, own] = await Promise.all([get('/v1/tokens', {}, signal), get('/v1/token', {}, signal)]);
    const browsers = items.filter((token) => token.signed_in_with);
    view.tokens.replaceChildren(...items.filter((token) => !token.signed_in_with).map(tokenLine));
    view.browsers.replaceChildren(...browsers.map((browser) => browserLine(browser, browser.name === own.name)));
  }

  view.bookmarkletLink.href = bookmarklet();
  view.bookmarkletLink.onclick = (event) => {
    event.preventDefault();
    toast('Drag it to your bookmarks bar');
  };
  view.codeButton.onclick = async () => {
    const { url } = await send('POST', '/v1/session/codes');
    view.code.replaceChildren(copyable('The sign-in link', url));
    view.thisMachineOnly.hidden = !/^(localhost|127[\d.]+|\[::1\])$/.test(new URL(url).hostname);
  };
  onSubmit(view.tokenForm, async () => {
    showSetUp(
      await send('POST', '/v1/tokens', { name: view.nameInput.value.trim(), scope: view.scopeSelect.value }),
    );
    view.tokenForm.reset();
    await showTokens();
  });
  view.ownerOnly.hidden = may('own');
  view.tokenForm.hidden = !may('own');
  view.browserCard.hidden = !may('own');
  if (may('own')) view.browserCard.before(assistantCard(showTokens));
  panel.append(view.root);
  if (may('own')) await showTokens();
}
