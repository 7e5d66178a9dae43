import { ApiError, address, probe } from '../core/api.js';
import { link, make, say, template } from '../core/dom.js';
import { icon } from '../core/icons.js';
import { may } from '../core/session.js';
import { line } from './line.js';

const PANEL = template`
  <div>
    <section class="card fields">
      <h2>Take your links with you</h2>
      <label>Only those that this search finds
        <input data-ref="queryInput" placeholder="All links" autocapitalize="none">
      </label>
      <p class="problem" data-ref="exportProblem" role="alert" hidden></p>
      <ul class="rows" data-ref="formats"></ul>
    </section>
    <section class="card fields">
      <h2>Back up everything</h2>
      <p class="problem" data-ref="backupProblem" role="alert" hidden></p>
      <ul class="rows" data-ref="backup"></ul>
    </section>
  </div>`;

const BACKUP = 'Links, todos, readings and all their history. “lifestream recover” loads it.';

const FORMATS = [
  ['jsonl', 'JSON Lines', 'Your links, with their saved text and highlights. It can be imported again.'],
  ['html', 'Bookmarks file', 'For a browser, or another bookmark manager.'],
  ['csv', 'CSV', 'A row for each link, for a spreadsheet.'],
  ['markdown', 'Markdown', 'A zip with a file for each link, for a notes app, with its pictures.'],
  ['epub', 'Book', 'An EPUB for an e-reader, with a chapter for each link. It takes up to 1,000.'],
];

/**
 * The browser does the downloading, but would not say why the server refused, so that is asked first.
 * @param {string} name
 * @param {() => string} path
 * @param {HTMLElement} problem
 */
function downloadButton(name, path, problem) {
  const control = make('button', 'small', icon('download'), 'Download');
  control.ariaLabel = `Download as ${name}`;
  control.onclick = async () => {
    const href = path();
    control.disabled = true;
    say(problem, '');
    try {
      await probe(href);
      Object.assign(link(href, ''), { download: '' }).click();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      say(problem, error.message);
    } finally {
      control.disabled = false;
    }
  };
  return control;
}

/** @type {OpenScreen} */
export function openExport(panel) {
  const view = PANEL();
  for (const [format, name, purpose] of FORMATS) {
    const path = () => address('/v1/export', { format, q: view.queryInput.value });
    view.formats.append(line(name, purpose, downloadButton(name, path, view.exportProblem)));
  }
  view.backup.append(
    may('own')
      ? line('Backup', BACKUP, downloadButton('a backup', () => '/v1/backup', view.backupProblem))
      : line('Backup', `${BACKUP} Sign in with the owner's token to download it.`),
  );
  panel.append(view.root);
}
