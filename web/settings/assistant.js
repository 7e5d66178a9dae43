// Makes a token for an assistant, and shows the lines that its client needs.
import { send } from '../core/api.js';
import { onSubmit, template } from '../core/dom.js';
import { copyable } from '../parts/copyable.js';
import { showDialog } from '../parts/dialog.js';

const CARD = template`
  <section class="card fields" id="assistant">
    <h2>Connect an assistant</h2>
    <p>An assistant that speaks the Model Context Protocol can search and read your library and your days. What it
      reads goes to whoever runs its model. Its tools cannot share, trash or erase anything.</p>
    <form data-ref="assistantForm" class="filters">
      <label>Name <input data-ref="assistantInput" value="assistant" autocapitalize="none" required></label>
      <label>It may
        <select data-ref="rightsSelect">
          <option value="read">Only read</option>
          <option value="full">Read and change</option>
          <option value="save">Only save</option>
        </select>
      </label>
      <button class="primary">Connect</button>
      <p class="problem" role="alert" hidden></p>
    </form>
  </section>`;

const SET_UP = template`
  <div class="fields">
    <p>Copy what your client needs now: the token is shown only once.</p>
    <ul class="steps">
      <li data-ref="command">For Claude Code, run</li>
      <li data-ref="remote">For a client that takes an address, add to its settings</li>
      <li data-ref="local">For one that starts a program, such as Claude Desktop, install <code>lifestream</code> and add</li>
      <li data-ref="parts">Or give it the address, and the bearer token</li>
    </ul>
  </div>`;

/** @param {object} server */
const settingsFor = (server) => JSON.stringify({ mcpServers: { lifestream: server } });

/** @param {Token} made */
function showSetUp({ name, token = '' }) {
  const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone).replaceAll('%2F', '/');
  const url = `${location.origin}/mcp?zone=${zone}`;
  const bearer = `Bearer ${token}`;
  const command = `claude mcp add --transport http lifestream '${url}' --header 'Authorization: ${bearer}'`;
  const remote = { type: 'http', url, headers: { Authorization: bearer } };
  const env = { LIFESTREAM_URL: location.origin, LIFESTREAM_TOKEN: token };
  const view = SET_UP();
  view.command.append(copyable('The command for Claude Code', command));
  view.remote.append(copyable('Settings with an address', settingsFor(remote)));
  view.local.append(copyable('Settings with a program', settingsFor({ command: 'lifestream', args: ['mcp'], env })));
  view.parts.append(copyable('The address', url), copyable('The token', token));
  showDialog(`The assistant “${name}”`, view.root);
}

/** @param {() => Promise<void>} onMade */
export function assistantCard(onMade) {
  const view = CARD();
  onSubmit(view.assistantForm, async () => {
    const asked = { name: view.assistantInput.value.trim(), scope: view.rightsSelect.value };
    showSetUp(await send('POST', '/v1/tokens', asked));
    await onMade();
  });
  return view.root;
}
