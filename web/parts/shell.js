// What surrounds every screen: the sidebar, which is a drawer on a phone.
import { link, make, markCurrent, template } from '../core/dom.js';
import { icon } from '../core/icons.js';
import { bindKeys, shortcuts } from '../core/keys.js';
import { navigate } from '../core/router.js';
import { may } from '../core/session.js';
import { inboxLinks } from '../feeds/waiting.js';
import { VIEWS, currentFilter, libraryAddress } from '../library/filter.js';
import { tagList } from '../library/tag-list.js';
import { statusStrip } from '../offline/status.js';
import { searchList } from '../searches/sidebar.js';
import { showDialog } from './dialog.js';
import { toasts, undoLast } from './toast.js';

const SHELL = template`
  <div class="shell">
    <button class="skip" data-ref="skipButton">Skip to the content</button>
    <header class="topbar" data-ref="topbar">
      <button class="icon" data-ref="menuButton" data-icon="menu" title="Menu" aria-expanded="false"></button>
      <a class="brand" href="/"><img src="/assets/icon.svg" alt="">lifestream</a>
    </header>
    <aside class="sidebar" data-ref="sidebar">
      <a class="brand" href="/"><img src="/assets/icon.svg" alt="">lifestream</a>
      <nav data-ref="views" aria-label="Library"></nav>
      <nav data-ref="places" aria-label="Elsewhere">
        <a href="/timeline" data-ref="timelineLink" data-icon="timeline">Timeline</a>
        <a href="/settings" data-ref="settingsLink" data-icon="settings">Settings</a>
      </nav>
      <button class="quiet help" data-ref="helpButton" data-icon="keyboard">Shortcuts</button>
    </aside>
    <div class="scrim" data-ref="scrim"></div>
    <main data-ref="main" tabindex="-1"></main>
  </div>`;

function showShortcuts() {
  const sections = [...shortcuts].reverse().map(([heading, bindings]) => {
    const rows = Object.entries(bindings).map(([keys, [description]]) =>
      make('li', '', description, make('span', '', ...keys.split(' ').map((key) => make('kbd', '', key)))),
    );
    return make('section', '', make('h3', '', heading), make('ul', '', ...rows));
  });
  showDialog('Keyboard shortcuts', make('div', 'shortcuts', ...sections));
}

/** @param {View} view */
function showPlace(view) {
  const screen = location.pathname.split('/')[1];
  const filter = currentFilter();
  Object.keys(VIEWS).forEach((name, index) => {
    const anchor = /** @type {HTMLAnchorElement} */ (view.views.children[index]);
    anchor.href = libraryAddress({ view: name, as_of: filter.as_of });
    markCurrent(anchor, !screen && !filter.saved && name === filter.view);
  });
  markCurrent(view.timelineLink, screen === 'timeline');
  markCurrent(view.settingsLink, screen === 'settings');
}

/** @returns {HTMLElement} Where the screens go. */
export function showShell() {
  const view = SHELL();
  /** @param {boolean} open */
  const setDrawer = (open) => {
    view.root.classList.toggle('drawer-open', open);
    view.menuButton.ariaExpanded = String(open);
  };
  view.menuButton.onclick = () => setDrawer(view.menuButton.ariaExpanded !== 'true');
  view.scrim.onclick = () => setDrawer(false);
  view.root.addEventListener('keydown', (event) => event.key === 'Escape' && setDrawer(false));
  view.main.before(statusStrip());
  view.skipButton.onclick = () => view.main.focus();
  view.helpButton.onclick = showShortcuts;
  view.views.append(...Object.values(VIEWS).map(({ glyph, label }) => link('/', '', icon(glyph), label)));
  if (may('read')) view.places.after(searchList(), tagList(view.sidebar));
  if (may('read')) {
    const { inSidebar, inTopbar } = inboxLinks();
    view.places.prepend(inSidebar);
    view.topbar.append(inTopbar);
  }
  addEventListener('navigated', () => {
    setDrawer(false);
    showPlace(view);
  });
  bindKeys(null, 'Anywhere', {
    'g l': ['Library', () => navigate('/')],
    'g u': ['Unread', () => navigate('/?view=unread')],
    'g i': ['Inbox', () => navigate('/inbox')],
    'g t': ['Timeline', () => navigate('/timeline')],
    'g s': ['Settings', () => navigate('/settings')],
    z: ['Undo', undoLast],
    '?': ['This list', showShortcuts],
  });
  document.body.classList.toggle('read-only', !may('write'));
  document.body.replaceChildren(view.root, toasts);
  return view.main;
}
