// What this browser remembers. The style sheets see each as a data attribute of <html>.

const DEFAULTS = {
  theme: 'auto',
  density: 'roomy',
  shortcuts: 'on',
  typeface: 'serif',
  size: 'medium',
  width: 'medium',
};

/** @type {Record<string, string>} */
export const preferences = { ...DEFAULTS, ...JSON.parse(localStorage.getItem('preferences') ?? '{}') };

export function applyPreferences() {
  Object.assign(document.documentElement.dataset, preferences);
}

/** @param {string} name @param {string} value */
export function prefer(name, value) {
  preferences[name] = value;
  localStorage.setItem('preferences', JSON.stringify(preferences));
  applyPreferences();
}
