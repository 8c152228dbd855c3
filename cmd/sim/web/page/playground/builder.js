/** @import {Actor, Scene, Shell, Vec} from '../types.js' */
/** @import {Hands} from './hands.js' */
/** @import {Replica} from './replica.js' */
import { BLANK } from '../blank.js';
import { find, inWords, onKeys, setText } from '../dom.js';
import { toWorld } from '../stage/geometry.js';

const ARMS_LENGTH = 1200;
const GRID = 100;
const EIGHTH_TURN = 8192;
/** Keeps a tab within the server's rate. */
const MILLISECONDS_BETWEEN_SITES = 40;

/** Offers the server's blueprints, and shows the chosen one in front of the player with the server's answer to building it there. */
export class Builder {
  /** @type {Scene['site']} */
  site;
  #shell;
  #replica;
  #choice = find('blueprint', HTMLSelectElement);
  /** @type {unknown} The blueprints that the choice lists. */
  #listed;
  #told = '';
  #toldAt = 0;

  /**
   * @param {Shell} shell
   * @param {Replica} replica
   * @param {Hands} hands
   */
  constructor(shell, replica, hands) {
    this.#shell = shell;
    this.#replica = replica;
    const build = () => {
      if (this.site) hands.submit({ action: 'build_blueprint', target: 0, name: this.#choice.value, at: this.site.at, yaw: this.site.yaw });
      else if (this.#choice.length > 1) this.#choice.selectedIndex = 1;
    };
    const putAway = () => {
      this.#choice.value = '';
      return false;
    };
    find('build').addEventListener('click', build);
    onKeys({ KeyB: ({ repeat }) => shell.stage.live && (repeat || build()), Escape: putAway });
  }

  /**
   * Takes a tick, and reports whether the site will look any different.
   * @param {Actor | undefined} me
   * @param {number} facing
   * @param {string} [answer] To the site that the server last heard of.
   */
  step(me, facing, answer = 'allowed') {
    const [{ blueprints }, before] = [this.#replica.client, JSON.stringify(this.site)];
    if (blueprints !== this.#listed) this.#list(blueprints);
    const blueprint = blueprints.find(({ name }) => name === this.#choice.value);
    const yaw = (Math.round(facing / EIGHTH_TURN) % 8) * EIGHTH_TURN;
    this.site = me && blueprint && {
      ...BLANK, kind: blueprint.kind, size: blueprint.size, yaw, allowed: answer === 'allowed',
      at: onGrid(toWorld({ at: me.at, yaw }, [0, 0, ARMS_LENGTH + blueprint.size[2] / 2])),
    };
    find('build').hidden = !this.site;
    setText(find('build-action'), `Build ${this.#choice.value}`);
    setText(find('build-answer'), answer === 'allowed' ? '' : inWords(answer));
    this.#tell(this.site ? { name: this.#choice.value, at: this.site.at, yaw } : {});
    return JSON.stringify(this.site) !== before;
  }

  /** @param {readonly {name: string}[]} blueprints */
  #list(blueprints) {
    [this.#listed, this.#told] = [blueprints, '']; // a new client has a new list, and a server that knows of no site
    this.#choice.replaceChildren(new Option('nothing', ''), ...blueprints.map(({ name }) => new Option(name, name, false, name === this.#choice.value)));
    find('blueprint-row').hidden = find('build-keys').hidden = blueprints.length === 0;
  }

  /** @param {object} site */
  #tell(site) {
    if (JSON.stringify(site) === this.#told || performance.now() - this.#toldAt < MILLISECONDS_BETWEEN_SITES) return;
    [this.#told, this.#toldAt] = [JSON.stringify(site), performance.now()];
    this.#shell.send({ site });
  }
}

/** @type {(point: Vec) => Vec} */
const onGrid = ([x, y, z]) => [Math.round(x / GRID) * GRID, Math.round(y), Math.round(z / GRID) * GRID];
