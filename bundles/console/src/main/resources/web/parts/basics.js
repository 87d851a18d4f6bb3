import { link, linkWith } from "../core/address.js";
import { localTime, words } from "../core/format.js";
import { html } from "../core/view.js";

/** @param {{name: string}} props */
export function Icon({ name }) {
  return html`<svg class="icon" aria-hidden="true"><use href="/console/lib/icons.svg#${name}" /></svg>`;
}

/** @param {Markup} text @param {Tone} [tone] @param {string} [title] */
export function badge(text, tone = "plain", title = undefined) {
  return html`<span class="badge ${tone}" title=${title}>${text}</span>`;
}

/** @type {[Tone, RegExp][]} */
const TONES = [
  ["good", /^(stable|running|active|ready|success|approved|done|followed|allow)$/i],
  ["bad", /^(failed|failure|denied|rejected|dead|deny)$/i],
  ["warn", /rebalance|assigning|reconciling|restarting|paused|pending|degraded|starting|unknown/i],
];

/** A state of anything, in the colour that it deserves. @param {string} name */
export function state(name) {
  return badge(words(name), TONES.find(([, pattern]) => pattern.test(name))?.[0]);
}

/** A link to the page of a topic, a group and so on. @param {string} page @param {string} name */
export function named(page, name) {
  return html`<a class="name" href=${link(page, { name })} title=${name}>${name}</a>`;
}

/** @param {number | string} moment */
export function time(moment) {
  return typeof moment === "number" && moment < 0
    ? "–"
    : html`<time title=${new Date(moment).toJSON()}>${localTime(moment).replace("T", " ")}</time>`;
}

/** @param {string} label @param {string} icon @param {() => void} onClick @param {string} [look] */
export function button(label, icon, onClick, look = "") {
  return html`<button type="button" class=${look} onClick=${onClick}><${Icon} name=${icon} />${label}</button>`;
}

/** @param {{title: string, parent?: [string, string], marks?: Markup, children?: Markup}} props The children are its actions. */
export function Heading({ title, parent, marks, children }) {
  return html`<header class="heading">
    <div>
      ${parent && html`<a class="parent" href=${link(parent[0])}><${Icon} name="chevron-left" />${parent[1]}</a>`}
      <div class="title">
        <h1>${title}</h1>
        ${marks}
      </div>
    </div>
    <div class="actions">${children}</div>
  </header>`;
}

/** @param {{title?: Markup, aside?: Markup, children?: Markup}} props */
export function Card({ title, aside, children }) {
  return html`<section class="card">
    ${
      title &&
      html`<header>
        <h2>${title}</h2>
        <div class="actions">${aside}</div>
      </header>`
    }${children}
  </section>`;
}

/** @param {{items: [label: string, value: Markup, note?: string][]}} props */
export function Figures({ items }) {
  return html`<dl class="figures">
    ${items.map(
      ([label, value, note]) =>
        html`<div>
          <dt>${label}</dt>
          <dd>${value}</dd>
          ${note && html`<dd class="note">${note}</dd>`}
        </div>`,
    )}
  </dl>`;
}

/** @param {{tabs: [key: string, label: string][], current: string, keep?: Params}} props */
export function Tabs({ tabs, current, keep = {} }) {
  /** @param {string} tab */
  const address = (tab) =>
    linkWith({
      ...Object.fromEntries([...new URLSearchParams(location.search).keys()].map((key) => [key, null])),
      ...keep,
      tab,
    });
  return html`<nav class="tabs" aria-label="Sections">
    ${tabs.map(([key, label]) => html`<a href=${address(key)} aria-current=${key === current && "page"}>${label}</a>`)}
  </nav>`;
}

/** @param {{tone?: Tone, children?: Markup}} props */
export function Notice({ tone = "warn", children }) {
  const icon = { good: "check-circle", warn: "alert-triangle", bad: "alert-octagon", plain: "info", accent: "info" }[
    tone
  ];
  return html`<div class="notice ${tone}" role=${tone === "bad" ? "alert" : "status"}>
    <${Icon} name=${icon} />
    <div>${children}</div>
  </div>`;
}

/** @param {string[]} texts @param {Tone} tone */
export function notices(texts, tone) {
  return texts.map((text) => html`<${Notice} tone=${tone}>${text}<//>`);
}
