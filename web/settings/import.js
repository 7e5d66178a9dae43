import { get, pathOf, send } from '../core/api.js';
import { button, say, template } from '../core/dom.js';
import { ago, count, dotted, number } from '../core/format.js';
import { about, whenChanged } from '../core/live.js';
import { ask } from '../parts/dialog.js';
import { toast } from '../parts/toast.js';
import { enqueue, interruption, reports } from './import-queue.js';
import { line } from './line.js';

const PAST_SHOWN = 20;
// Older imports are unlikely to have pages left to fetch, and each costs a request.
const PAST_WATCHED = 3;

const PANEL = template`
  <div>
    <section class="card fields writes">
      <label class="drop" data-ref="drop" data-icon="upload">
        <strong>Drop a file here, or choose one</strong>
        <span class="hint">Your browser's bookmarks, or an export from linkding, Karakeep, Pocket, wallabag
          and others. Importing a file twice adds nothing twice.</span>
        <input type="file" data-ref="fileInput" class="unseen" multiple>
      </label>
      <div class="pair">
        <div>
          <label class="tick"><input type="checkbox" data-ref="fetchInput" checked> Fetch the pages</label>
          <label class="tick"><input type="checkbox" data-ref="foldersInput" checked> Turn folders into tags</label>
          <label class="tick"><input type="checkbox" data-ref="publicInput"> Keep shared links shared</label>
          <label class="tick"><input type="checkbox" data-ref="dryInput"> Only show what would happen</label>
        </div>
        <div class="fields">
          <label>Tag them all <input data-ref="tagInput" placeholder="No tag" autocapitalize="none"></label>
          <label>Encoding
            <select data-ref="encodingSelect">
              <option value="">As the file declares, or UTF-8</option>
              <option value="utf-16">UTF-16 (Windows' "Unicode")</option>
              <option value="windows-1252">Windows-1252 (Excel's plain CSV)</option>
            </select>
          </label>
        </div>
      </div>
    </section>
    <p class="problem" data-ref="interrupted" role="alert" hidden></p>
    <section class="card" data-ref="past" hidden><h2>Imports so far</h2><ul class="rows" data-ref="imports"></ul></section>
  </div>`;

/** @param {string} name @param {{links: number, removed?: number, listens?: number}} undone */
function describeUndo(name, { links, removed, listens }) {
  if (listens !== undefined) return dotted(`Undid the import of ${name}`, `${count(listens, 'listen')} removed`);
  if (removed === undefined) return `Undoing the import of ${name}`;
  const stay = links - removed;
  return dotted(
    `Undid the import of ${name}`,
    `${count(removed, 'link')} removed`,
    stay && `${number(stay)} ${stay === 1 ? 'stays' : 'stay'}`,
  );
}

/** @param {PastImport} past @param {boolean} watched @param {AbortSignal} signal */
async function pastLine(past, watched, signal) {
  const path = pathOf('imports', past.correlation_id);
  const work = watched
    ? await get(pathOf('progress', past.correlation_id), {}, signal)
    : { due: 0, retrying: 0 };
  const left = work.due + work.retrying;
  const name = past.name ? `“${past.name}”` : 'this file';
  const spared =
    past.format === 'listenbrainz'
      ? 'Listens that you had before stay.'
      : 'Links that you had before, or have worked on since, stay.';
  const effect = `What it added is taken back. ${spared}`;
  const undo = () =>
    ask(`Undo the import of ${name}?`, effect, 'Undo the import', async () =>
      toast(describeUndo(name, await send('POST', `${path}/undo`))),
    );
  const detail = dotted(
    ago(past.started_at),
    past.state,
    past.state === 'finished' && `${number(past.new)} new`,
    left && `${count(left, 'link')} still to fetch or tag`,
  );
  return line(
    past.name ?? 'A file',
    detail,
    left || past.state === 'unfinished'
      ? button('Stop', () => send('POST', `${path}/cancel`), 'small writes')
      : '',
    past.state === 'undone' ? '' : button('Undo', undo, 'small writes'),
  );
}

/** @type {OpenScreen} */
export async function openImport(panel, signal) {
  const view = PANEL();

  async function showPast() {
    /** @type {PastImport[]} */
    const imports = (await get('/v1/imports', {}, signal)).items.slice(0, PAST_SHOWN);
    view.imports.replaceChildren(
      ...(await Promise.all(imports.map((past, index) => pastLine(past, index < PAST_WATCHED, signal)))),
    );
    view.past.hidden = imports.length === 0;
  }

  /** @param {File[]} files */
  function importAll(files) {
    const options = {
      fetch: view.fetchInput.checked,
      folders: view.foldersInput.checked,
      keep_visibility: view.publicInput.checked,
      dry_run: view.dryInput.checked,
      tag: view.tagInput.value.trim(),
      encoding: view.encodingSelect.value,
    };
    view.fileInput.value = '';
    say(view.interrupted, '');
    for (const file of files) enqueue(file, options);
  }

  view.fileInput.onchange = () => importAll([...(view.fileInput.files ?? [])]);
  // The whole window takes the drop: the browser would open a file that just missed.
  for (const type of /** @type {const} */ (['dragover', 'dragleave', 'drop']))
    addEventListener(
      type,
      (event) => {
        event.preventDefault();
        view.drop.classList.toggle('ready', type === 'dragover');
        if (type === 'drop') importAll([...(event.dataTransfer?.files ?? [])]);
      },
      { signal },
    );
  say(view.interrupted, interruption());
  view.past.before(reports);
  panel.append(view.root);
  whenChanged(signal, about('import', 'link'), showPast, 1000);
  await showPast();
}
