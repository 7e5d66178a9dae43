/**
 * Replaces an element's children only if they differ, and keeps the focus in its place. So news takes nothing from
 * under a finger or a keyboard, and a screen reader does not repeat itself.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function renew(parent, children) {
  const old = [...parent.children];
  if (old.length === children.length && old.every((child, index) => child.isEqualNode(children[index]))) return;
  const focused = old.findIndex((child) => child === document.activeElement);
  parent.replaceChildren(...children);
  /** @type {HTMLElement | undefined} */ (children[focused])?.focus({ preventScroll: true });
}
