import { onSubmit, say, template } from '../core/dom.js';
import { count } from '../core/format.js';
import { signIn } from '../core/session.js';
import { unsent } from '../offline/queue.js';

const SIGN_IN = template`
  <main class="alone">
    <form data-ref="signInForm" class="card fields">
      <h1 class="brand"><img src="/assets/icon.svg" alt="">lifestream</h1>
      <p class="notice" data-ref="unsent"></p>
      <input autocomplete="username" value="lifestream" hidden>
      <label>Token <input data-ref="tokenInput" type="password" autocomplete="current-password" required></label>
      <p class="problem" data-ref="problem" role="alert"></p>
      <button class="primary">Sign in</button>
      <p class="hint">Or open the one-time link that <code>lifestream open</code> makes. A browser that is signed in
        can make one too, under Settings.</p>
    </form>
  </main>`;

/**
 * Takes over the page until the user has signed in.
 * @param {string} problem
 * @returns {Promise<void>}
 */
export function askToSignIn(problem) {
  const view = SIGN_IN();
  say(view.problem, problem);
  say(view.unsent, unsent().length ? `Sign in to send ${count(unsent().length, 'waiting change')}.` : '');
  document.body.replaceChildren(view.root);
  view.tokenInput.focus();
  // A one-time link that is pasted into this tab changes only the fragment, which loads nothing.
  addEventListener('hashchange', () => location.reload());
  return new Promise((resolve) =>
    onSubmit(view.signInForm, () => signIn({ token: view.tokenInput.value.trim() }).then(resolve)),
  );
}
