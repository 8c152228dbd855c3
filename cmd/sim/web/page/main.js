/** @import {Hello, Shell} from './types.js' */
import { connect } from './connection.js';
import { find, setText } from './dom.js';
import { watchFinder } from './panels/finder.js';
import { showLegend } from './panels/legend.js';
import { showWarnings } from './panels/warnings.js';
import { Playground } from './playground/playground.js';
import { Stage } from './stage/stage.js';
import { Viewer } from './viewer/viewer.js';

export const stage = new Stage();
showLegend();

/** @type {Shell | undefined} */
let shell;
/** @type {Playground | Viewer | undefined} */
let mode;

const send = connect(greet, (message) => mode?.hear(message));

// A button that was clicked would otherwise keep the focus, and with it the space bar.
addEventListener('click', ({ target, detail }) => {
  if (detail > 0 && target instanceof Element && target.closest('button') === document.activeElement) stage.takeKeys();
});

/** @param {Hello} hello */
function greet(hello) {
  if (shell && (shell.hello.mode !== hello.mode || shell.hello.title !== hello.title)) {
    location.reload(); // nothing of the page is worth keeping for another world
    return;
  }
  document.title = `${hello.title} · Latchkey`;
  find('title').textContent = hello.title;
  showWarnings(hello.warnings ?? []);
  shell = Object.assign(shell ?? newShell(hello), { hello });
  mode ??= new (hello.mode === 'viewer' ? Viewer : Playground)(shell);
}

/**
 * @param {Hello} hello
 * @returns {Shell}
 */
function newShell(hello) {
  /** @type {Shell} */
  const made = {
    hello,
    stage,
    send,
    nameOf: (id) => made.hello.names?.[id] ?? `#${id}`,
    showTick: (tick) => setText(find('clock'), `tick ${tick} · ${(tick / made.hello.tickRate).toFixed(2)} s`),
  };
  watchFinder(made);
  return made;
}
