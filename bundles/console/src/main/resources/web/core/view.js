import htm from "htm";
import { h } from "preact";

const parse = htm.bind(h);

/** @type {WeakMap<TemplateStringsArray, string[]>} */
const spaced = new WeakMap();

/**
 * Whatever a template is given becomes text or a property, and never markup. A line's end counts as a space, as in HTML
 * and as the formatter takes it to, where htm alone would drop it.
 *
 * @param {TemplateStringsArray} strings @param {unknown[]} values @returns {Markup}
 */
export function html(strings, ...values) {
  const parts = spaced.get(strings) ?? strings.map((part) => part.replace(/\s*\n\s*/g, " "));
  spaced.set(strings, parts);
  return parse(parts, ...values);
}
