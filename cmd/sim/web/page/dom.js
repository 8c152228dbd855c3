/**
 * Returns the page's element with an id.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page has no fitting #${id}`);
  return /** @type {T} */ (element);
}

/**
 * Makes an element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {...(Node | string)} children
 */
export function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/**
 * Sets an element's text only if it differs, which spares the layout and keeps a selection.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Reports whether a key press is meant for a field, a dialog or the browser, and not for the game.
 * @param {KeyboardEvent} event
 */
export function isTyping({ target, ctrlKey, metaKey, altKey }) {
  const fields = 'dialog, textarea, select, input:not([type=range], [type=checkbox])';
  return ctrlKey || metaKey || altKey || (target instanceof Element && target.closest(fields) !== null);
}

/** @param {string} name A name of the protocol, such as `wrong_code`. */
export const inWords = (name) => name.replaceAll('_', ' ');
