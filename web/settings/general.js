import { template } from '../core/dom.js';
import { session, signOut } from '../core/session.js';
import { offlinePanel } from '../offline/panel.js';
import { choice, themeChoice } from '../parts/choice.js';
import { picturesPanel } from './pictures.js';

const PANEL = template`
  <div>
    <section class="card fields" data-ref="choices"><h2>In this browser</h2></section>
    <section class="card">
      <header><h2>Signed in</h2><button class="apart" data-ref="signOutButton">Sign out</button></header>
      <p class="hint" data-ref="who"></p>
    </section>
  </div>`;

/** @type {OpenScreen} */
export function openGeneral(panel, signal) {
  const view = PANEL();
  view.choices.append(
    themeChoice(),
    choice('The list of links', 'density', ['roomy', 'compact']),
    choice('Keyboard shortcuts', 'shortcuts', ['on', 'off']),
  );
  view.who.textContent = `With the token “${session?.name}”, whose scope is ${session?.scope}.`;
  view.signOutButton.onclick = signOut;
  view.choices.after(offlinePanel(signal), picturesPanel(signal));
  panel.append(view.root);
}
