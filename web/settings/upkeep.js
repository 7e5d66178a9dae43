// Looking after the copies: the check for dead links, and reading every source again.
import { address, get, send } from '../core/api.js';
import { button, link, make } from '../core/dom.js';
import { ago, count, dotted, number } from '../core/format.js';
import { about, whenChanged } from '../core/live.js';
import { ask } from '../parts/dialog.js';
import { toast } from '../parts/toast.js';
import { line } from './line.js';

const PAUSE_MS = 1000;

/** @param {Check | undefined} check */
function describeCheck(check) {
  if (!check) return 'The library has not been checked yet';
  if (!check.finished_at) return `Checking: ${number(check.checked)} of ${count(check.links, 'link')} done`;
  return dotted(
    `Checked ${ago(check.finished_at)}`,
    check.died && `${number(check.died)} newly dead`,
    check.revived && `${number(check.revived)} alive again`,
    check.failing && `${number(check.failing)} not answering`,
    check.unsure && `${number(check.unsure)} could not be told`,
    check.problem,
  );
}

/** @param {string} q */
const countOf = async (q) => (await get('/v1/links/count', { q })).count;

/** @param {string} q @param {number} amount */
const showAll = (q, amount) => (amount ? link(address('/', { q }), 'show-all', `Show ${number(amount)}`) : '');

function askToReadAgain() {
  const text = 'This release reads every kept source, and asks no site. The present texts stay as versions.';
  ask('Read every source again?', text, 'Read again', async () => {
    const { links, without_source } = await send('POST', '/v1/redo', { task: 'extract', all: true });
    const lacking = without_source && `${number(without_source)} without a source`;
    toast(dotted(`Reading ${count(links, 'link')} again`, lacking));
  });
}

/** @param {AbortSignal} signal */
export function upkeepCard(signal) {
  const rows = make('ul', 'rows');
  let shown = '';

  async function refresh() {
    /** @type {[{items: Check[]}, number, number]} */
    const found = await Promise.all([get('/v1/checks', {}, signal), countOf('is:dead'), countOf('is:held')]);
    if (shown === (shown = JSON.stringify(found))) return;
    const [{ items }, dead, held] = found;
    const check = items.find(({ whole }) => whole);
    const start = button('Check now', () => send('POST', '/v1/checks', {}).then(refresh), 'small writes');
    rows.replaceChildren(
      line('Dead links', describeCheck(check), showAll('is:dead', dead), check && !check.finished_at ? '' : start),
      held ? line('Pages held back', 'A fetch brought an unrelated or poorer page', showAll('is:held', held)) : '',
      line('Sources', 'A newer release may read them better', button('Read again', askToReadAgain, 'small writes')),
    );
  }

  whenChanged(signal, about('link', 'link.check'), refresh, PAUSE_MS);
  // The rest of the screen says so if the server or its database is away.
  refresh().catch(() => {});
  return make('section', 'card', make('h2', '', 'Copies'), rows);
}
