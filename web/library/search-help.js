import { make } from '../core/dom.js';
import { showDialog } from '../parts/dialog.js';

const EXAMPLES = {
  '"north wall"': 'These words, in this order',
  '-ivy': 'Without this word. Any filter can have a minus too',
  'moss or fern': 'Either',
  'title:moss': 'In the title',
  '#garden': 'With this tag',
  '#projects/*': 'With this tag, or one below it',
  'saved:to-read': 'What this saved search finds',
  'site:example.com': 'From this site',
  'lang:de': 'In this language',
  'type:pdf': 'Also note, file, link, html, article, image, video and audio',
  'is:unread': 'Also read, annotated, pinned, archived, untagged, public, failed, dead, held and trashed',
  'after:yesterday': 'Saved from then on. Also after:2026-03',
  'before:"3 weeks ago"': 'Saved before then',
};

export function showSearchHelp() {
  const rows = Object.entries(EXAMPLES).flatMap(([example, meaning]) => [
    make('dt', '', make('code', '', example)),
    make('dd', '', meaning),
  ]);
  showDialog(
    'How to search',
    make('p', '', 'Type what you remember. Plain words are hints, so near matches show too. These narrow it down:'),
    make('dl', 'syntax', ...rows),
  );
}
