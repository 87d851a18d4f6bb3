import { useErrorBoundary } from "preact/hooks";
import { refresh } from "../core/api.js";
import { html } from "../core/view.js";
import { button, Icon, Notice } from "./basics.js";

/** @param {{icon: string, title: string, children?: Markup}} props */
export function Empty({ icon, title, children }) {
  return html`<div class="empty">
    <${Icon} name=${icon} />
    <h2>${title}</h2>
    <p>${children}</p>
  </div>`;
}

/** @param {{problem: import("../core/api.js").Problem}} props */
export function Failure({ problem }) {
  const [icon, title] = { 403: ["lock", "You may not see this"], 404: ["search", "It is not there"] }[
    problem.status
  ] ?? ["cloud-off", "This cannot be shown"];
  return html`<div class="empty" role="alert">
    <${Icon} name=${icon} />
    <h2>${title}</h2>
    <p>${problem.message}</p>
    ${button("Try again", "refresh-cw", refresh)}
  </div>`;
}

/** Shows a fault of the page's own, which would else leave it half drawn. @param {{children?: Markup}} props */
export function Guarded({ children }) {
  const [fault, retry] = useErrorBoundary(console.error);
  return fault
    ? html`<${Notice} tone="bad">This page has failed: ${String(fault)} ${button("Try again", "refresh-cw", retry)}<//>`
    : children;
}

export function Waiting() {
  return html`<div class="waiting" aria-busy="true" aria-label="Loading"><i /><i /><i /></div>`;
}

/**
 * @template T
 * @param {{data?: T, problem?: import("../core/api.js").Problem, pending?: boolean}} answer
 * @param {(data: T) => Markup} view
 */
export function loaded({ data, problem, pending }, view) {
  if (data === undefined) return problem ? html`<${Failure} problem=${problem} />` : html`<${Waiting} />`;
  return html`${problem && html`<${Notice} tone="bad">${problem.message} What you see is out of date.<//>`}${pending && html`<span class="pending" role="status" aria-label="Loading" />`}${view(data)}`;
}

/** @param {{feature: string, icon: string, title: string}} props */
export function NotInstalled({ feature, icon, title }) {
  return html`<${Empty} icon=${icon} title=${title}
    >Open the console of a node that has it, or add it here with <code>corvid feature install ${feature}</code>.<//
  >`;
}
