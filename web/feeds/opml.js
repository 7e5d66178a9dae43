// Moving a list of feeds in and out.
import { ApiError, upload } from '../core/api.js';
import { make, pickFiles, say, template } from '../core/dom.js';
import { count, dotted, number } from '../core/format.js';
import { refreshAll } from '../core/live.js';
import { toast } from '../parts/toast.js';
import { undo } from './decisions.js';

const SKIPS_SHOWN = 50;

const OPML = template`
  <div class="opml writes">
    <div class="buttons">
      <button class="small quiet" data-ref="importButton" data-icon="upload">Import OPML</button>
      <a class="button small quiet" href="/v1/feeds/export" download data-icon="download">Export OPML</a>
    </div>
    <input type="file" data-ref="fileInput" hidden>
    <p class="hint" data-ref="state" role="status" hidden></p>
    <ul class="hint" data-ref="skips"></ul>
    <p class="problem" data-ref="problem" role="alert" hidden></p>
  </div>`;

/** @param {View} view @param {Receipt & {new: number, existing: number, skipped: ImportProblem[]}} report */
function showReport(view, report) {
  const { existing, skipped } = report;
  const added = count(report.new, 'new feed');
  say(view.state, dotted(added, existing && `${number(existing)} already there`, skipped.length && `${number(skipped.length)} skipped`));
  view.skips.append(
    ...skipped.slice(0, SKIPS_SHOWN).map(({ line, url, reason }) => make('li', '', dotted(`Line ${line}`, url, reason))),
  );
  if (report.new) toast(`Imported ${added}`, { undo: () => undo(report).then(() => say(view.state, '')) });
  refreshAll();
}

export function opmlControls() {
  const view = OPML();
  pickFiles(view.importButton, view.fileInput, async ([file]) => {
    view.skips.replaceChildren();
    say(view.problem, '');
    say(view.state, `Importing ${file.name}…`);
    await upload('/v1/feeds/import', file, () => {}, (report) => showReport(view, report)).catch((error) => {
      if (!(error instanceof ApiError)) throw error;
      say(view.state, '');
      say(view.problem, `${file.name}: ${error.message}`);
    });
  });
  return view.root;
}
