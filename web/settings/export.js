import { address } from '../core/api.js';
import { link, template } from '../core/dom.js';
import { icon } from '../core/icons.js';
import { line } from './line.js';

const PANEL = template`
  <section class="card fields">
    <h2>Take your links with you</h2>
    <label>Only those that this search finds
      <input data-ref="queryInput" placeholder="All links" autocapitalize="none">
    </label>
    <ul class="rows" data-ref="formats"></ul>
  </section>`;

const FORMATS = [
  ['jsonl', 'JSON Lines', 'Everything, with the saved text and highlights. It can be imported again.'],
  ['html', 'Bookmarks file', 'For a browser, or another bookmark manager.'],
  ['csv', 'CSV', 'A row for each link, for a spreadsheet.'],
  ['markdown', 'Markdown', 'A zip with a file for each link, for a notes app.'],
];

/** @type {OpenScreen} */
export function openExport(panel) {
  const view = PANEL();
  const show = () =>
    view.formats.replaceChildren(
      ...FORMATS.map(([format, name, purpose]) => {
        const anchor = link(
          address('/v1/export', { format, q: view.queryInput.value }),
          'button small',
          icon('download'),
          'Download',
        );
        return line(name, purpose, Object.assign(anchor, { download: '', ariaLabel: `Download as ${name}` }));
      }),
    );
  view.queryInput.oninput = show;
  show();
  panel.append(view.root);
}
