/** @import {Actor, Changes, Scene, Shell, Thing} from './types.js' */
import { BLANK } from './blank.js';

/** The server's own world, as a tab that only looks is told it. */
export class Mirror {
  /** @type {Map<number, Thing>} */
  things = new Map();
  /** @type {Map<number, Actor>} */
  #actors = new Map();
  #shell;

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
    shell.stage.redraw();
  }

  /** @param {Changes} changes */
  apply({ objects = [], actors = [], gone = [], signs = [] }) {
    const { stage, hello } = this.#shell;
    if (gone.length > 0 || objects.some(({ id }) => !this.things.has(id))) stage.replan();
    for (const object of objects) this.things.set(object.id, { ...BLANK, occupants: 0, holder: 0, armed: false, ...object });
    for (const actor of actors) {
      this.#actors.set(actor.id, actor);
      (hello.names ??= {})[actor.id] = actor.name;
    }
    for (const id of gone) if (!this.things.delete(id)) this.#actors.delete(id);
    stage.signs.learn(signs);
    if (objects.length + actors.length + gone.length > 0) stage.redraw();
  }

  /** @param {number} id */
  find(id) {
    return this.things.get(id) ?? this.#actors.get(id);
  }

  /** @returns {Scene} */
  scene() {
    return { things: [...this.things.values()], actors: [...this.#actors.values()], rules: this.#shell.hello.rules };
  }
}
