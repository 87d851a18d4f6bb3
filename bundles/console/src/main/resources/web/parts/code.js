import { html } from "../core/view.js";

const TOKEN = /("(?:[^"\\\n]|\\.)*")(\s*:)?|-?\d[\d.eE+-]*|\b(?:true|false|null)\b/g;
const LONGEST_COLOURED = 40_000;

/** Colours JSON without parsing it, so every digit stays as it is. @param {string} text */
export function coloured(text) {
  if (text.length > LONGEST_COLOURED) return text;
  /** @type {Markup[]} */
  const parts = [];
  let end = 0;
  for (const token of text.matchAll(TOKEN)) {
    const shown = token[1] ?? token[0];
    parts.push(
      text.slice(end, token.index),
      html`<span class=${token[2] ? "key" : token[1] ? "string" : "literal"}>${shown}</span>`,
    );
    end = token.index + shown.length;
  }
  return [...parts, text.slice(end)];
}

/** @param {string} text @param {boolean} [isJson] */
export function code(text, isJson = true) {
  return html`<pre class="code" tabindex="0">${isJson ? coloured(text) : text}</pre>`;
}
