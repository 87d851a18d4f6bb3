import { useState } from "preact/hooks";
import { go, link } from "../core/address.js";
import { useAnswer } from "../core/api.js";
import { html } from "../core/view.js";
import { Icon } from "../parts/basics.js";
import { Dialog } from "../parts/dialog.js";

const MOST_OF_A_KIND = 6;

/** @param {{pages: import("./pages.js").Page[], onClose: () => void}} props */
export function Palette({ pages, onClose }) {
  const [search, setSearch] = useState("");
  const [index, setIndex] = useState(0);
  /** @param {string} text */
  const fits = (text) => text.toLowerCase().includes(search.trim().toLowerCase());
  /** @param {Listing<{name: string}> | undefined} listing @param {string} page @param {string} icon @param {string} kind */
  const named = (listing, page, icon, kind) =>
    (search ? (listing?.rows ?? []) : [])
      .filter(({ name }) => fits(name))
      .slice(0, MOST_OF_A_KIND)
      .map(({ name }) => ({ title: name, icon, kind, address: link(page, { name }) }));
  const choices = [
    ...pages.filter((page) => fits(page.title)).map((page) => ({ ...page, kind: "Page", address: link(page.path) })),
    ...named(useAnswer("GET topics", { search }).data, "topics", "layers", "Topic"),
    ...named(useAnswer("GET groups", { search }).data, "groups", "users", "Group"),
  ];
  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const chosen = choices[index];
    if (step) {
      event.preventDefault();
      setIndex(Math.max(0, Math.min(choices.length - 1, index + step)));
    } else if (event.key === "Enter" && chosen) {
      event.preventDefault();
      onClose();
      go(chosen.address);
    }
  };
  /** @param {{currentTarget: HTMLInputElement}} event */
  const typed = (event) => {
    setSearch(event.currentTarget.value);
    setIndex(0);
  };
  return html`<${Dialog} title="Go to" onClose=${onClose}>
    <input autofocus aria-label="Name" placeholder="A topic, a group or a page" onInput=${typed} onKeyDown=${pressed} />
    <div class="choices">
      ${choices.map((choice, at) => html`<a href=${choice.address} aria-current=${at === index} onClick=${onClose}><${Icon} name=${choice.icon} /><span class="name">${choice.title}</span><small>${choice.kind}</small></a>`)}
      ${!choices.length && html`<p class="faint">Nothing has that in its name.</p>`}
    </div>
  <//>`;
}
