// Giving a place a name, changing it and taking it away.
import { pathOf, send } from '../../core/api.js';
import { template } from '../../core/dom.js';
import { refreshAll } from '../../core/live.js';
import { ask } from '../../parts/dialog.js';
import { toast } from '../../parts/toast.js';

const FIELDS = template`
  <div class="fields">
    <label>Name
      <input data-ref="nameInput" required maxlength="100" dir="auto" placeholder="Home" autofocus>
    </label>
    <label>Reaches this many metres
      <input data-ref="radiusInput" type="number" required min="10" max="50000" step="any" value="120">
    </label>
    <p class="hint">Every stay there gets this name, past and future.</p>
    <p data-ref="removal" hidden><button type="button" data-ref="removeButton">Take the name away</button></p>
  </div>`;

/** @param {NamedPlace} place */
const pathTo = (place) => pathOf('places', place.subject_id);

/** @param {string} text @param {() => Promise<unknown>} undo */
function announce(text, undo) {
  toast(text, { undo: () => undo().then(refreshAll) });
  refreshAll();
}

/** @param {View} view */
const entered = (view) => ({ name: view.nameInput.value, radius: view.radiusInput.valueAsNumber });

/** @param {Stay} stay */
export function askToName({ latitude, longitude }) {
  const view = FIELDS();
  ask('Name this place', view.root, 'Save', async () => {
    const place = await send('POST', '/v1/places', { ...entered(view), latitude, longitude });
    announce(`Named ${view.nameInput.value}`, () => send('DELETE', pathTo(place)));
  });
}

/** @param {NamedPlace} place */
export function askToRename(place) {
  const { name, latitude, longitude, radius } = place;
  const view = FIELDS();
  view.nameInput.value = name;
  view.radiusInput.valueAsNumber = radius;
  view.removal.hidden = false;
  const close = ask('Rename this place', view.root, 'Save', async () => {
    await send('PATCH', pathTo(place), entered(view));
    announce(`Named ${view.nameInput.value}`, () => send('PATCH', pathTo(place), { name, radius }));
  });
  view.removeButton.onclick = async () => {
    close();
    await send('DELETE', pathTo(place));
    announce(`${name} has no name now`, () => send('POST', '/v1/places', { name, latitude, longitude, radius }));
  };
}
