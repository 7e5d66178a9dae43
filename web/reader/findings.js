// What the user's own agents found out about the link. Their tags are among the link's.
import { pointOutside, say, template, webAddress } from '../core/dom.js';

const FINDINGS = template`
  <details class="abstract findings">
    <summary data-ref="agent" dir="auto"></summary>
    <p data-ref="title" dir="auto"></p>
    <p data-ref="text" dir="auto"></p>
    <p data-ref="more"><a data-ref="moreLink"></a></p>
  </details>`;

// A longer text would push the article off the first screen.
const OPEN_LENGTH = 200;

/** @param {Findings} findings */
function section({ agent, title, text, url }) {
  const view = FINDINGS();
  view.agent.textContent = `From ${agent}`;
  say(view.title, title);
  say(view.text, text);
  view.more.hidden = !url;
  view.moreLink.textContent = webAddress(url)?.host ?? '';
  pointOutside(view.moreLink, url);
  view.root.toggleAttribute('open', text.length <= OPEN_LENGTH);
  return view.root;
}

/** @param {FullEntry} entry */
export const findingsOf = ({ findings = [] }) =>
  findings.filter(({ title, text, url }) => title || text || url).map(section);
