import { useAnswer } from "../core/api.js";
import { html } from "../core/view.js";
import { coloured } from "../parts/code.js";
import { loaded } from "../parts/states.js";

/** @param {string | null} line @param {boolean} changed @param {"del" | "ins"} mark */
function side(line, changed, mark) {
  if (line === null) return html`<td class="absent" />`;
  return changed ? html`<td class=${mark}><${mark}>${coloured(line)}<//></td>` : html`<td>${coloured(line)}</td>`;
}

/** Each is a version's number or a proposal's id. @param {{name: string, from: string, to: string}} props */
export function Differences(props) {
  const { name, from, to } = props;
  return loaded(
    useAnswer("GET schema/differences", { name, from, to }),
    (rows) =>
      html`<table class="differences code">
        <tbody>
          ${rows.map(
            ({ left, right }) =>
              html`<tr>
                ${side(left, left !== right, "del")}${side(right, left !== right, "ins")}
              </tr>`,
          )}
        </tbody>
      </table>`,
  );
}
