// Importing ListenBrainz's export.
import { ApiError, upload } from '../../core/api.js';
import { make, pickFiles, say, template } from '../../core/dom.js';
import { count, day, dotted, number } from '../../core/format.js';

const IMPORT = template`
  <div class="writes">
    <input type="file" data-ref="fileInput" accept=".zip,.json,.jsonl" hidden>
    <p class="hint" data-ref="state" role="status" hidden></p>
    <ul class="hint" data-ref="skips" hidden></ul>
    <p class="problem" data-ref="problem" role="alert" hidden></p>
  </div>`;

/**
 * @typedef {object} Report
 * @property {number} new
 * @property {number} repeats
 * @property {number} skipped
 * @property {{file: string | null, number: number, reason: string}[]} skips
 * @property {string | null} first_at
 * @property {string | null} last_at
 * @property {string | null} correlation_id
 */

/** @param {View} view @param {Report} report */
function showReport(view, report) {
  say(
    view.state,
    dotted(
      count(report.new, 'new listen'),
      report.repeats && `${number(report.repeats)} already there`,
      report.skipped && `${number(report.skipped)} skipped`,
      report.first_at && report.last_at && `from ${day(report.first_at)} to ${day(report.last_at)}`,
      report.correlation_id && 'Settings, Import can undo this',
    ),
  );
  view.skips.replaceChildren(
    ...report.skips.map((skip) => make('li', '', dotted(skip.file, `listen ${skip.number}`, skip.reason))),
  );
  view.skips.hidden = report.skips.length === 0;
}

/** @param {HTMLButtonElement} opener @param {() => unknown} onImported @returns {HTMLElement} Where it reports. */
export function listenImport(opener, onImported) {
  const view = IMPORT();
  pickFiles(opener, view.fileInput, async ([file]) => {
    opener.disabled = view.skips.hidden = true;
    say(view.problem, '');
    say(view.state, `Sending ${file.name}…`);
    try {
      await upload(
        `/v1/listens/import?${new URLSearchParams({ name: file.name })}`,
        file,
        (fraction) => fraction === 1 && say(view.state, `Importing ${file.name}…`),
        (report) => showReport(view, report),
      );
      onImported();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      say(view.state, '');
      say(view.problem, `${file.name}: ${error.message}`);
    } finally {
      opener.disabled = false;
    }
  });
  return view.root;
}
