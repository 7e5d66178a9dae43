import { address, get, pathOf, send } from '../core/api.js';
import { make, say, template } from '../core/dom.js';
import { count, day, dotted } from '../core/format.js';
import { bindKeys } from '../core/keys.js';
import { whenChanged } from '../core/live.js';
import { goBack, param, setTitle } from '../core/router.js';
import { may } from '../core/session.js';
import { edit, fetchAgain, onLinksChanged } from '../library/actions.js';
import { hostOf, readingTime, tagLinks, titleOf } from '../library/describe.js';
import { editor } from '../library/editor.js';
import { isOwn, labelOf, pointAtOriginal } from '../library/own.js';
import { linkTools, toolKeys } from '../library/tools.js';
import { withWaitingChanges } from '../offline/waiting.js';
import { choice, themeChoice } from '../parts/choice.js';
import { ask, showDialog } from '../parts/dialog.js';
import { traceOf } from '../parts/trace.js';
import { readingCopy } from './copy.js';
import { findingsOf } from './findings.js';
import { Highlights } from './highlights.js';
import { followJumps } from './jumps.js';
import { openNextUnread } from './next.js';
import { noticesFor, versionNotice } from './notices.js';
import { showPictures } from './pictures.js';
import { keepPlace } from './place.js';
import { Position } from './position.js';
import { relatedLinks } from './related.js';
import { announceHeldPage, showVersions, withVersion } from './versions.js';
import { uploadOf } from './upload.js';

const READER = template`
  <div class="reader">
    <div class="reader-bar" data-ref="bar">
      <button class="icon" data-ref="backButton" data-icon="back" title="Back"></button>
      <div class="apart" data-ref="tools"></div>
      <button class="icon" data-ref="typeButton" data-icon="type" title="Appearance"></button>
      <a class="icon" data-ref="originalLink" data-icon="outside" title="Open the original"></a>
      <button class="icon" data-ref="nextButton" data-icon="next" title="Next unread"></button>
      <div class="progress" data-ref="progress"></div>
    </div>
    <article>
      <header>
        <a class="site" data-ref="siteLink"></a>
        <h1 data-ref="title" dir="auto"></h1>
        <p class="meta" data-ref="byline"></p>
        <p class="tags" data-ref="tags"></p>
      </header>
      <div data-ref="notices"></div>
      <details class="abstract" data-ref="abstract">
        <summary>Summary</summary>
        <p data-ref="description" dir="auto"></p>
        <p data-ref="summary" dir="auto"></p>
      </details>
      <div data-ref="findings"></div>
      <p class="note" data-ref="note" dir="auto"></p>
      <div data-ref="pictures"></div>
      <div data-ref="upload"></div>
      <div class="copy" data-ref="copy" dir="auto"></div>
      <p class="finish buttons">
        <button class="writes" data-ref="finishButton" data-icon="check">Mark as read and go back</button>
        <button data-ref="onwardButton" data-icon="next">Next unread</button>
      </p>
      <footer data-ref="footer">
        <span class="hint" data-ref="saved"></span>
        <div class="buttons apart">
          <button class="small" data-ref="historyButton" data-icon="timeline">History</button>
          <a class="button small" data-ref="bookLink" data-icon="download" download>Book</a>
          <button class="small" data-ref="versionsButton" data-icon="clock">Versions</button>
          <button class="small writes" data-ref="againButton" data-icon="restore">Fetch again</button>
          <button class="small writes" data-ref="splitButton">Split</button>
        </div>
      </footer>
    </article>
  </div>`;


// A summary of a shorter note or file would only repeat it.
const SUMMARISED_WORDS = 300;

// Here an open summary would push the article off the first screen.
const SMALL_SCREEN = '(max-width: 40rem), (max-height: 30rem)';

/** @param {HTMLElement} bar @param {AbortSignal} signal */
function showProgress(bar, signal) {
  const draw = () =>
    (bar.style.transform = `scaleX(${scrollY / Math.max(document.documentElement.scrollHeight - innerHeight, 1)})`);
  addEventListener('scroll', draw, { signal, passive: true });
}

function showAppearance() {
  showDialog(
    'Appearance',
    make(
      'div',
      'fields',
      choice('Typeface', 'typeface', ['serif', 'sans']),
      choice('Size', 'size', ['small', 'medium', 'large', 'huge']),
      choice('Width', 'width', ['narrow', 'medium', 'wide']),
      themeChoice(),
    ),
  );
}

/** @param {FullEntry} entry */
function showEditor(entry) {
  const close = showDialog('Edit', editor(entry, () => close()).root);
}

/** @param {FullEntry} entry */
function askToSplit(entry) {
  const addresses = make('ul', 'addresses', ...entry.members.map(({ url }) => make('li', '', url)));
  const text = make(
    'div',
    '',
    make('p', '', 'These proved to be one page. Each will be an entry of its own for good.'),
    addresses,
  );
  ask('Split this entry?', text, 'Split', () => send('POST', `${pathOf('links', entry.subject_id)}/split`));
}

/** @param {View} view @param {FullEntry} entry @param {string} as_of */
function describe(view, entry, as_of) {
  const focused = view.tools.querySelector(':focus')?.getAttribute('data-ref');
  view.tools.replaceChildren(linkTools(entry, () => showEditor(entry)));
  /** @type {HTMLElement | null} */ (view.tools.querySelector(`[data-ref=${focused}]`))?.focus();
  setTitle(titleOf(entry));
  view.title.textContent = titleOf(entry);
  view.siteLink.textContent = isOwn(entry) ? labelOf(entry) : entry.site_name || hostOf(entry);
  for (const anchor of [view.siteLink, view.originalLink]) pointAtOriginal(anchor, entry);
  view.originalLink.hidden = entry.kind === 'note';
  view.againButton.hidden = isOwn(entry);
  say(view.byline, dotted(entry.author, entry.published && day(entry.published), readingTime(entry)));
  view.tags.replaceChildren(...tagLinks(entry));
  view.notices.replaceChildren(...noticesFor(entry, as_of));
  say(view.description, entry.description);
  const isBrief = isOwn(entry) && (entry.word_count ?? 0) < SUMMARISED_WORDS;
  say(view.summary, isBrief ? '' : entry.summary_long || entry.summary_short || entry.page_description);
  view.abstract.hidden = view.description.hidden && view.summary.hidden;
  say(view.note, entry.note);
  view.saved.textContent = dotted(
    `Saved ${day(entry.saved_at)}`,
    entry.word_count && count(entry.word_count, 'word'),
  );
  view.title.lang = view.copy.lang = entry.language ?? '';
  view.finishButton.hidden = entry.read || !entry.text_content;
  view.finishButton.onclick = () => edit(entry, { read: true }).then(goBack);
  view.againButton.onclick = () => fetchAgain(entry);
  view.versionsButton.hidden = !!as_of || entry.kind === 'note' || (!entry.version && !entry.has_source);
  view.versionsButton.onclick = () => showVersions(entry);
  view.splitButton.hidden = entry.members.length < 2;
  view.splitButton.onclick = () => askToSplit(entry);
}

/** @param {View} view @param {FullEntry} entry */
function showCopy(view, entry) {
  view.copy.replaceChildren(readingCopy(entry));
  view.title.dir = view.copy.querySelector(':scope > p[dir]')?.getAttribute('dir') === 'rtl' ? 'rtl' : 'auto';
}

/** @type {OpenScreen} */
export async function open(main, signal, id) {
  const view = READER();
  const as_of = param('as_of');
  const versionId = param('version');
  const isPresent = !as_of && !versionId;
  const highlights = new Highlights(view.copy, id, refresh, signal);
  const related = relatedLinks(id, signal);
  /** @type {FullEntry | undefined} */
  let shown;
  /** @type {((entry: Entry) => void) | undefined} */
  let followPlace;
  let reads = 0;

  // Redraws only what has changed, so that an event does not end a selection.
  async function refresh() {
    const read = ++reads;
    /** @type {FullEntry} */
    const stored = await get(pathOf('links', id), { as_of }, signal);
    /** @type {FullVersion | null} */
    const version = versionId ? await get(pathOf('versions', versionId), {}, signal) : null;
    const entry = version ? withVersion(stored, version) : as_of ? stored : withWaitingChanges(stored);
    const before = shown;
    if (read < reads && before) return;
    shown = entry;
    const newText =
      !before || before.reading_html !== entry.reading_html || before.text_content !== entry.text_content;
    if (JSON.stringify(before) !== JSON.stringify(entry)) describe(view, entry, as_of);
    if (JSON.stringify(before?.findings) !== JSON.stringify(entry.findings))
      view.findings.replaceChildren(...findingsOf(entry));
    if (version) view.notices.replaceChildren(versionNotice(entry, version));
    if (!before) view.upload.replaceChildren(...uploadOf(entry));
    if (newText) showCopy(view, entry);
    view.pictures.replaceChildren(showPictures(view.copy, entry));
    if (newText && isPresent) related.refresh();
    if (newText || JSON.stringify(before.annotations) !== JSON.stringify(entry.annotations))
      highlights.show(entry.annotations);
    if (before && isPresent) announceHeldPage(entry, before);
    followPlace?.(entry);
  }

  view.root.classList.toggle('read-only', !isPresent);
  view.abstract.toggleAttribute('open', !matchMedia(SMALL_SCREEN).matches);
  view.backButton.onclick = goBack;
  const next = () => openNextUnread(shown?.subject_id ?? id, signal);
  view.nextButton.onclick = view.onwardButton.onclick = next;
  view.typeButton.onclick = showAppearance;
  view.bookLink.href = address('/v1/export', { format: 'epub', link: id });
  view.historyButton.onclick = async () => showDialog('History', await traceOf(id));
  view.footer.before(highlights.root, related.root);
  const isMine = (/** @type {LogEvent} */ event) =>
    event.subject === 'link'
      ? !shown || shown.members.some(({ subject_id }) => subject_id === event.subject_id)
      : ['annotation', 'tags'].includes(event.subject);
  whenChanged(signal, isMine, refresh);
  onLinksChanged(signal, refresh);
  await refresh();
  signal.throwIfAborted();
  main.append(view.root);
  showProgress(view.progress, signal);
  const position = new Position(view.copy, view.bar, signal);
  view.root.append(followJumps(view.copy, position, signal));
  if (shown && isPresent) followPlace = keepPlace(position, shown, signal);
  highlights.reveal(param('highlight'));

  const mayWrite = may('write') && isPresent;
  bindKeys(signal, 'Reader', {
    u: ['Back', goBack],
    j: ['Next unread', next],
    h: ['Highlight the selection', () => mayWrite && highlights.highlight()],
    n: ['Add a note', () => mayWrite && highlights.annotate()],
    ...toolKeys(() => view.bar),
  });
}
