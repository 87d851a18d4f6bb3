import { linkWith, param, setParams } from "../core/address.js";
import { count } from "../core/format.js";
import { html } from "../core/view.js";
import { Icon, Notice } from "./basics.js";

/**
 * @template T
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: T) => Markup} cell
 * @property {string} [look] "number", "wide" or "tight"
 * @property {string} [sort] the value of that parameter which sorts by it
 * @property {string} [help]
 */

/** @template T @param {Column<T>} column */
function heading({ title, look, sort, help }) {
  const key = sort?.replace("-", "");
  const current = param("sort");
  const chosen = key !== undefined && current.replace("-", "") === key;
  const descending = current.startsWith("-");
  const next = chosen ? (descending ? key : `-${key}`) : sort;
  return html`<th
    scope="col"
    class=${look}
    title=${help}
    aria-sort=${chosen && (descending ? "descending" : "ascending")}
  >
    ${sort ? html`<button onClick=${() => setParams({ sort: next, page: null })}>${title}${chosen && html`<${Icon} name=${descending ? "arrow-down" : "arrow-up"} />`}</button>` : title}
  </th>`;
}

/** @template T @param {T[]} rows @param {Column<T>[]} columns @param {Markup} [empty] */
export function table(rows, columns, empty) {
  if (!rows.length) return empty;
  return html`<div class="table">
    <table>
      <thead>
        <tr>
          ${columns.map(heading)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row) =>
            html`<tr>
              ${columns.map((column) => html`<td class=${column.look}>${column.cell(row)}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}

/** The parameters that a list's route takes from the address. */
export function listParams() {
  return { search: param("search"), sort: param("sort"), page: param("page"), internal: param("internal") };
}

/** One page of a list that the page holds whole. @template T @param {T[]} all @returns {Listing<T>} */
export function pageOf(all) {
  const pageSize = 100;
  const page = Math.max(1, Math.min(Number(param("page")) || 1, Math.ceil(all.length / pageSize)));
  return { total: all.length, page, pageSize, rows: all.slice((page - 1) * pageSize, page * pageSize) };
}

/** @template T @param {Listing<T>} listing @param {Column<T>[]} columns @param {Markup} [empty] when nothing is searched for */
export function paged({ total, page, pageSize, rows, caveat }, columns, empty) {
  const first = (page - 1) * pageSize;
  /** @param {string} label @param {number} to @param {boolean} exists */
  const turn = (label, to, exists) =>
    exists
      ? html`<a class="button" href=${linkWith({ page: to })}>${label}</a>`
      : html`<button disabled>${label}</button>`;
  return html`${caveat && html`<div class="padded"><${Notice}>${caveat}<//></div>`}${table(rows, columns, param("search") ? html`<p class="nothing">Nothing matches “${param("search")}”.</p>` : empty)}
  ${
    total > pageSize &&
    html`<nav class="pager" aria-label="Pages of the list">
      <span>${count(first + 1)}–${count(first + rows.length)} of ${count(total)}</span>
      ${turn("Previous", page - 1, page > 1)} ${turn("Next", page + 1, first + pageSize < total)}
    </nav>`
  }`;
}
