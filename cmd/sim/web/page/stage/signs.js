/** @import {Sign, Span, Thing} from '../types.js' */
/** @import {Camera} from './camera.js' */
import { find, make } from '../dom.js';
import { READABLE_SCALE } from './camera.js';
import { legible } from './contrast.js';
import { extent } from './geometry.js';

const MAX_LABELS = 100;
const MAX_STYLED_TEXTS = 100_000;

/** The text of signs, as elements over the canvas. It is only ever put in text nodes. */
export class Signs {
  #layer = find('signs');
  /** @type {Map<string, Span[]>} */
  #styled = new Map();
  /** @type {Map<number, {text: string, element: HTMLElement}>} */
  #labels = new Map();

  /**
   * Takes the server's parse of some texts. They are filed by text, since a replica may still hold an older one.
   * @param {Sign[]} signs
   */
  learn(signs) {
    for (const { text, spans = [] } of signs) this.#styled.set(text, spans);
    for (const text of this.#styled.keys()) {
      if (this.#styled.size <= MAX_STYLED_TEXTS) break;
      this.#styled.delete(text);
    }
  }

  /**
   * @param {Thing[]} things Those on the screen.
   * @param {Camera} camera
   * @param {number} chosen The id of one to show at any zoom, on top of the rest.
   */
  show(things, camera, chosen) {
    const written = things
      .filter(({ id, text, at }) => text && camera.sees(at, 0) && (id === chosen || camera.scale >= READABLE_SCALE))
      .filter(({ id }, i) => id === chosen || i < MAX_LABELS);
    for (const [id, { text, element }] of this.#labels) {
      if (written.some((thing) => thing.id === id && thing.text === text)) continue;
      element.remove();
      this.#labels.delete(id);
    }
    this.#layer.style.fontSize = `${Math.max(9, Math.min(camera.scale * 330, 20))}px`;
    for (const thing of written) {
      const element = this.#labels.get(thing.id)?.element ?? this.#add(thing);
      const [x, y] = camera.toScreen(thing.at);
      const [left, top] = [Math.round(x), Math.round(y - extent(thing)[1] * camera.scale - 3)];
      element.classList.toggle('chosen', thing.id === chosen);
      // It stands centred above its sign, as far as the edges of the stage allow.
      element.style.translate = `clamp(0px, ${left}px - 50%, ${camera.width}px - 100%) max(0px, ${top}px - 100%)`;
    }
  }

  /** @param {Thing} thing */
  #add({ id, kind, text }) {
    const element = make('div', ...linesOf(this.#styled.get(text) ?? [{ text }]));
    element.classList.add('sign', kind);
    this.#layer.append(element);
    this.#labels.set(id, { text, element });
    return element;
  }
}

/** @param {Span[]} spans */
function linesOf(spans) {
  let line = make('div');
  const lines = [line];
  for (const { text, styles = [], color = '', mark = '', align } of spans) {
    text.split('\n').forEach((part, i) => {
      if (i > 0) lines.push((line = make('div')));
      if (!part) return;
      const run = make('span', part);
      run.classList.add(...styles);
      Object.assign(run.style, legible(color, mark));
      if (align) line.dataset.align = align;
      line.append(run);
    });
  }
  return lines;
}
