import { useAnswer } from "../core/api.js";
import { html } from "../core/view.js";
import { coloured } from "../parts/code.js";
import { loaded } from "../parts/states.js";

const SHORT = 30;
const CONTEXT = 5;

/** @param {string | null} line @param {boolean} changed @param {"del" | "ins"} mark */
function side(line, changed, mark) {
  if (line === null) return html`<td class="absent" />`;
  return changed ? html`<td class=${mark}><${mark}>${coloured(line)}<//></td>` : html`<td>${coloured(line)}</td>`;
}

/** Long runs of equal lines are left out. @param {Answers["GET schema/differences"]} rows */
function excerpt(rows) {
  const changed = rows.map(({ left, right }) => left !== right);
  /** @param {number} index */
  const shown = (index) =>
    rows.length <= SHORT || changed.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1).includes(true);
  if (!changed.includes(true)) return html`<p class="nothing">They are the same.</p>`;
  return html`<table class="differences code">
    <tbody>
      ${rows.map(({ left, right }, index) =>
        shown(index)
          ? html`<tr>
              ${side(left, left !== right, "del")}${side(right, left !== right, "ins")}
            </tr>`
          : (index === 0 || shown(index - 1)) &&
            html`<tr>
              <td class="absent faint" colspan="2">⋯</td>
            </tr>`,
      )}
    </tbody>
  </table>`;
}

/** Each is a version's number or a proposal's id. @param {{name: string, from: string, to: string}} props */
export function Differences({ name, from, to }) {
  return loaded(useAnswer("GET schema/differences", { name, from, to }), excerpt);
}
