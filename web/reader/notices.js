// What the reader should know before the text: why there is none, that it is cut, or who else can see it.
import { send } from '../core/api.js';
import { button, link, make } from '../core/dom.js';
import { day, moment } from '../core/format.js';
import { icon } from '../core/icons.js';
import { edit, fetchAgain } from '../library/actions.js';
import { readerAddress, troubleOf } from '../library/describe.js';
import { isOwn, isPicture } from '../library/own.js';
import { copyable } from '../parts/copyable.js';
import { toast } from '../parts/toast.js';
import { describeVersion, restoreButton, restoreVersion, versionAddress } from './versions.js';

/** @param {string} glyph @param {string} heading @param {string | null} detail @param {...Node} more */
export function notice(glyph, heading, detail, ...more) {
  const text = make('p', '', make('strong', '', heading), ' ', detail ?? '');
  return make('div', glyph === 'alert' ? 'notice trouble' : 'notice', icon(glyph), text, ...more);
}

/** @param {string} label @param {() => unknown} act */
const offer = (label, act) => button(label, act, 'small writes apart');

/** @param {FullEntry} entry */
function aboutDeath({ subject_id, dead_since, dead_reason, text_content }) {
  const check = () => send('POST', '/v1/checks', { subject_ids: [subject_id] }).then(() => toast('Checking the link'));
  const copy = text_content ? ' This is the copy that was kept.' : '';
  return (
    dead_since &&
    notice('alert', `Dead link since ${day(dead_since)}:`, `${dead_reason}.${copy}`, offer('Check again', check))
  );
}

/** @param {FullEntry} entry */
function aboutHeldPage(entry) {
  const { version, held_version, held_back, dead_reason } = entry;
  if (!held_version) return null;
  const keep = version ? offer('Keep this one', () => restoreVersion(version, 'This version stays')) : '';
  return notice(
    'clock',
    'A newer page was held back.',
    dead_reason ? null : `This is the earlier copy, since ${held_back}.`,
    make('div', 'buttons apart', link(versionAddress(entry, held_version), '', 'See it'), keep),
  );
}

/** @param {FullEntry} entry @param {Version} version */
export const versionNotice = (entry, version) =>
  notice(
    'clock',
    version.shows ? 'This version shows.' : 'This is another version.',
    describeVersion(version),
    make(
      'div',
      'buttons apart',
      link(readerAddress(entry.subject_id), '', 'Back to the entry'),
      restoreButton(entry, version),
    ),
  );

/** @param {FullEntry} entry */
function aboutFetching(entry) {
  const waiting = entry.pending.find(({ task }) => task === 'fetch');
  const retry = offer('Retry', () => fetchAgain(entry));
  const trouble = troubleOf(entry);
  if (waiting?.reason) {
    const when = waiting.due_at ? ` at ${moment(waiting.due_at)}` : '';
    return notice('clock', `The page will be tried again${when}:`, waiting.reason, retry);
  }
  if (waiting) return notice('clock', 'Fetching the page…', null);
  if (entry.dead_since && entry.outcome === 'gone' && entry.text_content) return null;
  if (trouble)
    return notice(
      'alert',
      `${entry.text_content ? 'This is the earlier copy. ' : ''}${trouble}:`,
      entry.fetch_error,
      retry,
    );
  if (entry.status === 'new')
    return notice(
      'download',
      'This page has not been fetched.',
      null,
      offer('Fetch it', () => fetchAgain(entry)),
    );
  if (entry.outcome === 'partial')
    return notice('alert', 'Only part of the page could be read.', entry.fetch_error, retry);
  if (!entry.text_content && !entry.media_type?.startsWith('image/'))
    return notice('outside', 'This page has no text to keep.', 'Open the original to see it.');
  return entry.truncated && notice('alert', 'The page was too long to keep whole.', null);
}

/** @param {FullEntry} entry */
function aboutReading(entry) {
  if (entry.pending.some(({ task }) => task === 'extract')) return notice('clock', 'Reading the file…', null);
  if (entry.fetch_error && !entry.text_content && !isPicture(entry))
    return notice('alert', 'Its text could not be read:', entry.fetch_error);
  return entry.truncated && notice('alert', 'Only the start of its text is shown and searched.', null);
}

const WHAT_VISITORS_SEE = {
  link: 'Your notes and the saved text are not shown.',
  note: 'Visitors can read all of its text.',
  file: 'Visitors can download it.',
};

/** @param {FullEntry} entry @param {string} as_of */
export function noticesFor(entry, as_of) {
  const shared = entry.share_url && !as_of && !entry.trashed;
  return [
    as_of &&
      notice(
        'clock',
        `As it was on ${moment(as_of)}.`,
        null,
        link(readerAddress(entry.subject_id), 'apart', 'See it now'),
      ),
    entry.trashed && notice('trash', `This ${entry.kind ?? 'link'} is in the trash.`, null),
    (entry.text_content || entry.outcome !== 'gone') && aboutDeath(entry),
    aboutHeldPage(entry),
    isOwn(entry) ? aboutReading(entry) : aboutFetching(entry),
    entry.enrich_error &&
      notice(
        'alert',
        'Summarising failed:',
        entry.enrich_error,
        offer('Retry', () => fetchAgain(entry, 'enrich')),
      ),
    shared &&
      notice(
        'globe',
        `This ${entry.kind} is ${entry.visibility}.`,
        WHAT_VISITORS_SEE[entry.kind],
        copyable('Its shared address', new URL(entry.share_url ?? '', location.href).href),
      ),
    shared &&
      entry.needs_approval &&
      notice(
        'alert',
        entry.supplied ? 'The summary and automatic tags are not shared yet.' : 'Some tags are not shared yet.',
        entry.supplied
          ? 'They were made from a page that you supplied, which may be from behind a sign-in.'
          : 'A rule, or a device that may only save, added them to this shared link.',
        offer('Share them', () => edit(entry, { approved: true })),
      ),
  ].flatMap((shown) => shown || []);
}
