/** @typedef {[red: number, green: number, blue: number]} Rgb Each from 0 to 255. */

/** The least that WCAG asks of small text. */
const LEAST_CONTRAST = 4.5;

/** @type {Rgb} The lighter of the boards that signs and notes are drawn on. */
const BOARD = [0x22, 0x2b, 0x3a];
const PLAIN = '#e3e9f2ff';

/**
 * Returns the style for a run of a sign. Where its colours could not be read, it keeps its hue and
 * gets a black or a white backing, with its mark as a rim.
 * @param {string} color As #rrggbbaa, or empty for the sign's own.
 * @param {string} mark Likewise.
 */
export function legible(color, mark) {
  const backing = mark ? over(mark, BOARD) : BOARD;
  if (contrast(over(color || PLAIN, backing), backing) >= LEAST_CONTRAST) return { color, backgroundColor: mark };
  const opaque = (color || PLAIN).slice(0, 7);
  const isDark = contrast(over(`${opaque}ff`, BOARD), [255, 255, 255]) >= LEAST_CONTRAST; // if not, black has enough
  return { color: opaque, backgroundColor: isDark ? '#fff' : '#000', boxShadow: mark && `0 0 0 2px ${mark}` };
}

/**
 * Returns what a colour looks like when laid over another.
 * @param {string} hex
 * @param {Rgb} under
 */
function over(hex, under) {
  const byte = (/** @type {number} */ i) => parseInt(hex.slice(1 + 2 * i, 3 + 2 * i), 16);
  return /** @type {Rgb} */ (under.map((channel, i) => channel + ((byte(i) - channel) * byte(3)) / 255));
}

/** @type {(a: Rgb, b: Rgb) => number} */
function contrast(a, b) {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** @param {Rgb} rgb */
function luminance([red, green, blue]) {
  const linear = (/** @type {number} */ channel) => (channel <= 10 ? channel / 3294.6 : ((channel / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}
