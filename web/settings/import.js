import { ApiError, address, get, pathOf, send, upload } from '../core/api.js';
import { button, make, say, template } from '../core/dom.js';
import { ago, count, dotted, number } from '../core/format.js';
import { about, whenChanged } from '../core/live.js';
import { ask } from '../parts/dialog.js';
import { toast } from '../parts/toast.js';
import { line, stat } from './line.js';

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
          <label class="tick"><input type="checkbox" data-ref="publicInput"> Keep public links public</label>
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
    <div data-ref="reports"></div>
    <section class="card" data-ref="past" hidden><h2>Imports so far</h2><ul class="rows" data-ref="imports"></ul></section>
  </div>`;

const REPORT = template`
  <section class="card fields report">
    <h2 data-ref="name"></h2>
    <p class="hint" data-ref="state" role="status">Waiting…</p>
    <progress data-ref="doneProgress" aria-label="Progress"></progress>
    <p class="problem" data-ref="problem" role="alert" hidden></p>
  </section>`;

/** @param {string} heading @param {ImportProblem[]} problems @param {number} total */
function problemList(heading, problems, total) {
  if (problems.length === 0) return '';
  const items = problems.map(({ file, line: row, url, reason }) =>
    make('li', '', reason, make('p', 'hint', dotted(file, row && `line ${row}`, url))),
  );
  if (total > problems.length) items.push(make('li', 'hint', `and ${number(total - problems.length)} more`));
  const details = make(
    'details',
    'problems',
    make('summary', '', `${heading} (${number(total)})`),
    make('ul', '', ...items),
  );
  return Object.assign(details, { open: total <= 5 });
}

/** @param {ImportReport['left_out']} leftOut */
function leftOutList(leftOut) {
  const kinds = Object.entries(leftOut).map(([kind, names]) => ({
    reason: `${kind[0].toUpperCase()}${kind.slice(1).replaceAll('_', ' ')}: ${names.join(', ')}`,
  }));
  return problemList('Left out', kinds, kinds.length);
}

/** @param {View} view @param {ImportReport} report */
function showReport(view, report) {
  view.state.textContent = dotted(
    count(report.entries, 'entry', 'entries'),
    report.format,
    report.dry_run && 'nothing was imported',
    report.cancelled && 'stopped before the end of the file',
  );
  view.root.append(
    make(
      'div',
      'stats',
      stat('New', number(report.new)),
      stat('Merged', number(report.merged)),
      stat('Unchanged', number(report.unchanged)),
      stat('Skipped', number(report.skipped)),
    ),
    problemList('Skipped', report.skips, report.skipped),
    problemList('Warnings', report.warnings, report.warned),
    leftOutList(report.left_out),
  );
}

/** @param {File} file @param {Params} options @param {HTMLElement} reports */
async function importFile(file, options, reports) {
  const view = REPORT();
  /** @param {string} state @param {number} fraction */
  const showProgress = (state, fraction) => {
    view.state.textContent = state;
    view.doneProgress.value = fraction || 0;
  };
  let problem = 'The server sent no report. Importing the file again adds what is missing.';
  view.name.textContent = file.name;
  reports.prepend(view.root);
  view.root.scrollIntoView({ block: 'center' });
  try {
    await upload(
      address('/v1/imports', { ...options, name: file.name, stream: 'progress' }),
      file,
      (fraction) => showProgress('Sending…', fraction),
      ({ progress, report, error }) => {
        if (progress)
          showProgress(`Read ${count(progress.entries, 'entry', 'entries')}…`, progress.percent / 100);
        if (report) showReport(view, report);
        if (report || error) problem = error?.detail ?? '';
      },
    );
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    problem = error.message;
  }
  view.doneProgress.remove();
  view.state.hidden = !!problem;
  say(view.problem, problem);
}

/** @param {PastImport} past @param {boolean} watched @param {AbortSignal} signal */
async function pastLine(past, watched, signal) {
  const path = pathOf('imports', past.correlation_id);
  const work = watched
    ? await get(pathOf('progress', past.correlation_id), {}, signal)
    : { due: 0, retrying: 0 };
  const left = work.due + work.retrying;
  const undo = () =>
    ask('Undo this import?', 'What it added to the library is taken back.', 'Undo the import', async () =>
      toast(`Took back ${count((await send('POST', `${path}/undo`)).links, 'link')}`),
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
  async function importAll(files) {
    const options = {
      fetch: view.fetchInput.checked,
      folders: view.foldersInput.checked,
      keep_visibility: view.publicInput.checked,
      dry_run: view.dryInput.checked,
      tag: view.tagInput.value.trim(),
      encoding: view.encodingSelect.value,
    };
    view.fileInput.value = '';
    for (const file of files) await importFile(file, options, view.reports);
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
  panel.append(view.root);
  whenChanged(signal, about('import', 'link'), showPast, 1000);
  await showPast();
}
