// Imports files one after another, and shows a report for each.
import { ApiError, address, upload } from '../core/api.js';
import { button, make, say, template } from '../core/dom.js';
import { count, dotted, number } from '../core/format.js';
import { holdPage } from '../core/router.js';
import { stat } from './line.js';

// The names of the files that this tab has still to finish. A reload loses the files, and keeps this.
const UNFINISHED = 'unfinished imports';

let filesQueued = 0;
/** @type {Promise<unknown>} */
let lastImport = Promise.resolve();
// They outlast the screen, as the imports do.
export const reports = make('div', '');

const REPORT = template`
  <section class="card fields report">
    <h2 data-ref="name"></h2>
    <p class="hint" data-ref="state" role="status">Waiting…</p>
    <progress data-ref="doneProgress" aria-label="Progress"></progress>
    <p class="problem" data-ref="problem" role="alert" hidden></p>
  </section>`;

/** @returns {string[]} */
const unfinished = () => JSON.parse(sessionStorage.getItem(UNFINISHED) ?? '[]');

/** @param {string[]} names */
const setUnfinished = (names) => sessionStorage.setItem(UNFINISHED, JSON.stringify(names));

/** @param {File} file */
const markFinished = (file) => setUnfinished(unfinished().filter((name) => name !== file.name));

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

/** @param {ImportReport} report @param {() => void} share */
function sharingNotice({ kept_private, shared, dry_run }, share) {
  if (!kept_private)
    return shared ? make('p', 'hint', `${count(shared, 'link')} ${dry_run ? 'would be ' : ''}shared.`) : '';
  const verb = dry_run ? 'would be' : kept_private === 1 ? 'is' : 'are';
  const text = `${count(kept_private, 'link')} that the file shares ${verb} private here.`;
  const accept = () => {
    notice.remove();
    share();
  };
  const offer = dry_run ? '' : button('Keep them shared', accept, 'small');
  /** @type {HTMLElement} */
  const notice = make('div', 'notice', make('p', '', text), offer);
  return notice;
}

/** @param {View} view @param {ImportReport} report @param {() => void} share */
function showReport(view, report, share) {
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
    sharingNotice(report, share),
    report.searches.length ? make('p', 'hint', `Saved searches: ${report.searches.join(', ')}`) : '',
    problemList('Skipped', report.skips, report.skipped),
    problemList('Warnings', report.warnings, report.warned),
    leftOutList(report.left_out),
  );
}

/** @param {File} file @param {Params} options @param {View} view */
async function importFile(file, options, view) {
  /** @param {string} state @param {number} fraction */
  const showProgress = (state, fraction) => {
    view.state.textContent = state;
    view.doneProgress.value = fraction || 0;
  };
  let problem = 'The server sent no report. Importing the file again adds what is missing.';
  try {
    await upload(
      address('/v1/imports', { ...options, name: file.name, stream: 'progress' }),
      file,
      (fraction) => showProgress('Sending…', fraction),
      ({ progress, report, error }) => {
        if (progress)
          showProgress(`Read ${count(progress.entries, 'entry', 'entries')}…`, progress.percent / 100);
        if (report) showReport(view, report, () => enqueue(file, { ...options, keep_visibility: true }));
        if (report || error) problem = error?.detail ?? '';
        if (report) markFinished(file);
      },
    );
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    problem = error.message;
    if (error.status) markFinished(file);
  }
  view.doneProgress.remove();
  view.state.hidden = !!problem;
  say(view.problem, problem);
}

/** @param {File} file @param {Params} options */
export function enqueue(file, options) {
  const view = REPORT();
  view.name.textContent = file.name;
  reports.prepend(view.root);
  view.root.scrollIntoView({ block: 'center' });
  setUnfinished([...(filesQueued++ > 0 ? unfinished() : []), file.name]);
  const run = () => importFile(file, options, view).finally(() => filesQueued--);
  lastImport = holdPage(lastImport.then(run, run));
}

/** What a reload cut short, or ''. */
export function interruption() {
  const names = filesQueued > 0 ? '' : unfinished().join(', ');
  return names && `Interrupted, and perhaps not imported: ${names}. Importing a file again adds what is missing.`;
}
