// The texts that an entry has had: listing them, opening one, restoring it, and reading its source again.
import { address, get, pathOf, probe, send } from '../core/api.js';
import { change } from '../core/changes.js';
import { button, link, make } from '../core/dom.js';
import { count, dotted, moment } from '../core/format.js';
import { navigate } from '../core/router.js';
import { may } from '../core/session.js';
import { readerAddress } from '../library/describe.js';
import { showDialog } from '../parts/dialog.js';
import { toast } from '../parts/toast.js';

const ORIGINS = { fetched: 'Fetched', supplied: 'Supplied', reread: 'Read again' };
const POLL_MS = 400;
const POLLS = 150;

/** @param {Entry} entry @param {string} version */
export const versionAddress = (entry, version) => address(readerAddress(entry.subject_id), { version });

/** @param {string} id */
export async function restoreVersion(id, news = 'This version shows now') {
  const made = await change('POST', `${pathOf('versions', id)}/restore`);
  toast(news, { undo: made.undo });
}

/**
 * The entry as it would read with another version. Its summary is of the one that shows.
 * @param {FullEntry} entry
 * @param {FullVersion} version
 * @returns {FullEntry}
 */
export const withVersion = (entry, { id, subject_id, held_back, ...page }) => ({
  ...entry,
  ...page,
  title: page.title || entry.title,
  ...(page.shows ? {} : { summary_short: null, summary_long: null }),
});

/**
 * "Fetch again" is at the foot of the page, far from the notices.
 * @param {FullEntry} entry
 * @param {FullEntry} before
 */
export function announceHeldPage(entry, before) {
  const { held_version } = entry;
  if (!held_version || held_version === before.held_version || entry.version !== before.version) return;
  const action = { label: 'See it', run: () => navigate(versionAddress(entry, held_version)) };
  toast(`The copy stays, since ${entry.held_back}`, { action });
}

/** @param {Version} version */
export const describeVersion = (version) =>
  dotted(`${ORIGINS[version.origin]} ${moment(version.first_seen_at)}`, count(version.word_count, 'word'));

/** @param {Entry} entry @param {Version} version */
export function restoreButton(entry, version) {
  const restore = async () => {
    await restoreVersion(version.id);
    navigate(readerAddress(entry.subject_id), { replace: true });
  };
  return may('write') && !version.shows ? button('Restore', restore, 'small') : '';
}

/** @param {Entry} entry @param {Version} version */
const sourceButtons = (entry, { id, sources }) =>
  sources.map((_, index) => {
    const href = address(`${pathOf('links', entry.subject_id)}/source`, { version: id, part: index + 1 });
    const download = () => probe(href).then(() => Object.assign(link(href, ''), { download: '' }).click());
    return button(sources.length > 1 ? `Source ${index + 1}` : 'Source', download, 'small');
  });

/** @param {Entry} entry @param {Version} version */
function versionRow(entry, version) {
  const href = version.shows ? readerAddress(entry.subject_id) : versionAddress(entry, version.id);
  const title = Object.assign(link(href, '', version.title || 'No title'), { dir: 'auto' });
  return make(
    'li',
    '',
    make(
      'div',
      '',
      make('strong', '', title),
      version.shows ? make('span', 'badge', 'Shows') : '',
      make('p', 'hint', describeVersion(version)),
      version.held_back ? make('p', 'hint', `Held back: ${version.held_back}.`) : '',
    ),
    make(
      'div',
      'buttons',
      version.shows ? '' : link(href, '', 'Open'),
      ...sourceButtons(entry, version),
      restoreButton(entry, version),
    ),
  );
}

/** @param {Entry} entry */
async function readAgain({ subject_id }) {
  const { correlation_id, links } = await send('POST', '/v1/redo', { task: 'extract', subject_ids: [subject_id] });
  toast(links === 0 ? 'No source of this page was kept' : 'Reading the source again…');
  for (let poll = 0; links !== 0 && poll < POLLS; poll++) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const { items } = await get('/v1/events', { correlation_id, event_type: 'extraction.completed' });
    if (!items.length) continue;
    const { outcome, problem } = items[0].payload;
    if (problem) return toast(`The copy stays as it is: ${problem}`, { failed: true });
    return toast(outcome === 'same' ? 'The source reads the same as before' : 'The copy has been renewed');
  }
}

/** @param {Entry} entry */
export async function showVersions(entry) {
  /** @type {{items: Version[]}} */
  const { items } = await get(`${pathOf('links', entry.subject_id)}/versions`);
  const again = button('Read the source again', () => (close(), readAgain(entry)), 'small');
  const content = make(
    'div',
    'fields',
    make('ul', 'rows versions', ...items.map((version) => versionRow(entry, version))),
    items.length ? '' : make('p', 'hint', 'There is no text yet.'),
    entry.has_source && may('write') && !entry.trashed ? make('p', 'buttons', again) : '',
  );
  const close = showDialog('Versions', content);
}
