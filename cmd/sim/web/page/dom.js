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
 * Reports whether a key press is meant for the control that has the focus, or for the browser, and not for the map.
 * @param {KeyboardEvent} event
 */
function isSpokenFor(event) {
  const { target, key, ctrlKey, metaKey, altKey } = event;
  const isIn = (/** @type {string} */ selector) => target instanceof Element && target.closest(selector) !== null;
  // Some layouts need AltGr for brackets, and report it as Ctrl and Alt.
  if ((ctrlKey || metaKey || altKey) && !event.getModifierState('AltGraph')) return true;
  if (key === ' ' && isIn('button, select, input:not([type=range])')) return true;
  if (/^(Arrow|Page)/.test(key) && isIn('select, aside [type=range], [tabindex]:not(canvas)')) return true;
  return isIn('dialog, textarea, input:not([type=range], [type=checkbox])');
}

/**
 * Calls the action for each key that is pressed. An action that returns false leaves the key to the browser.
 * @param {Record<string, (event: KeyboardEvent) => unknown>} actions By the key's place, such as `KeyW`, or else by its character.
 */
export function onKeys(actions) {
  addEventListener('keydown', (event) => {
    const act = actions[event.code] ?? actions[event.key];
    if (act && !isSpokenFor(event) && act(event) !== false) event.preventDefault();
  });
}

/** @param {string} name A name of the protocol, such as `wrong_code`. */
export const inWords = (name) => name.replaceAll('_', ' ');

/**
 * Reads a 64-bit id that the user typed. Nothing is zero.
 * @param {string} what
 * @param {string} typed
 * @param {bigint} least
 * @throws {RangeError} that says what is wanted.
 */
export function wholeNumber(what, typed, least) {
  const most = 2n ** 64n - 1n;
  if (/^\s*\d*\s*$/.test(typed) && BigInt(typed) >= least && BigInt(typed) <= most) return BigInt(typed);
  throw new RangeError(`${what} is a whole number from ${least} to ${most}`);
}
