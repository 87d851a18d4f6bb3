import { useEffect, useId, useRef } from "preact/hooks";
import { param, setParams, visit } from "../core/address.js";
import { Problem } from "../core/api.js";
import { html } from "../core/view.js";
import { Icon } from "./basics.js";

/** @typedef {string | [value: string, label: string]} Choice */

/**
 * A labelled input, which keeps its own value. With choices it is a list, and with rows it has several lines.
 *
 * @param {{label: string, hint?: Markup, initial?: string, choices?: Choice[], rows?: number} & Record<string, unknown>} props
 */
export function Field({ label, hint, initial = "", choices, ...rest }) {
  const id = useId();
  const options = choices?.map((choice) => (typeof choice === "string" ? [choice, choice] : choice));
  const input = options
    ? html`<select id=${id} ...${rest}>
        ${options.map(([value, text]) => html`<option value=${value} defaultSelected=${value === initial}>${text}</option>`)}
      </select>`
    : html`<${rest.rows ? "textarea" : "input"}
        id=${id}
        defaultValue=${initial}
        spellcheck=${false}
        autocomplete="off"
        ...${rest}
      />`;
  return html`<div class="field">
    <label for=${id}>${label}</label>${input}${hint && html`<small>${hint}</small>`}
  </div>`;
}

/** @param {HTMLFormElement} form @returns {Record<string, string>} */
export function valuesOf(form) {
  return Object.fromEntries(
    [...new FormData(form)].map(([name, value]) => [name, String(value).replaceAll("\r\n", "\n")]),
  );
}

/** A form's handler that gets its values. @param {(values: Record<string, string>) => void} action */
export function submitted(action) {
  return (/** @type {SubmitEvent & {currentTarget: HTMLFormElement}} */ event) => {
    event.preventDefault();
    action(valuesOf(event.currentTarget));
  };
}

/** Reads lines of name=value. @param {string} text @returns {[string, string][]} */
export function pairsIn(text) {
  return text
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => {
      const at = line.indexOf("=");
      if (at < 1) throw new Problem(400, `Write each line as name=value. This one is not: ${line.slice(0, 80)}`);
      return [line.slice(0, at).trim(), line.slice(at + 1).trim()];
    });
}

/** Sets the parameter "search" as the user types. @param {{label: string}} props */
export function Search({ label }) {
  const timer = useRef(0);
  useEffect(() => () => clearTimeout(timer.current), [visit()]);
  /** @param {{currentTarget: HTMLInputElement}} event */
  const typed = ({ currentTarget }) => {
    clearTimeout(timer.current);
    timer.current = setTimeout(() => setParams({ search: currentTarget.value, page: null }), 120);
  };
  return html`<div class="search">
    <${Icon} name="search" /><input
      key=${visit()}
      type="search"
      aria-label=${label}
      placeholder=${label}
      defaultValue=${param("search")}
      onInput=${typed}
    /><kbd>/</kbd>
  </div>`;
}

/** A switch for a parameter. @param {{name: string, label: string}} props */
export function Switch({ name, label }) {
  return html`<label class="switch"
    ><input
      type="checkbox"
      checked=${param(name) === "true"}
      onChange=${() => setParams({ [name]: param(name) !== "true", page: null })}
    />${label}</label
  >`;
}
