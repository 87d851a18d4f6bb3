import { useEffect, useState } from "preact/hooks";
import { currentPage, link, param } from "../core/address.js";
import { change } from "../core/api.js";
import { useSession } from "../core/session.js";
import { switchTheme } from "../core/theme.js";
import { html } from "../core/view.js";
import { Icon } from "../parts/basics.js";
import { Dialog, FormDialog } from "../parts/dialog.js";
import { Field } from "../parts/fields.js";
import { Empty, Guarded } from "../parts/states.js";
import { attempt, Toasts } from "../parts/toasts.js";
import { KEYS, useKeys } from "./keys.js";
import { PAGES, pagesOf } from "./pages.js";
import { Palette } from "./palette.js";

/** @param {{pages: import("./pages.js").Page[], onClose: () => void}} props */
function Keys({ pages, onClose }) {
  const all = [...KEYS, ...pages.map((page) => [`g ${page.key}`, page.title])];
  return html`<${Dialog} title="Keys" onClose=${onClose}
    ><dl class="keys">
      ${all.map(
        ([key, meaning]) =>
          html`<dt><kbd>${key}</kbd></dt>
            <dd>${meaning}</dd>`,
      )}
    </dl><//
  >`;
}

/** @param {{onClose: () => void}} props */
function NewPassword({ onClose }) {
  /** @param {Record<string, string>} values */
  const save = (values) =>
    change("POST password", {}, values).then(() => "Your password is changed, and your other sessions have ended.");
  return html`<${FormDialog} title="Change your password" verb="Change" onSubmit=${save} onClose=${onClose}>
    <${Field} label="Present password" name="old" type="password" autocomplete="current-password" required />
    <${Field} label="New password" name="password" type="password" autocomplete="new-password" minlength="8" required />
  <//>`;
}

/** @param {{pages: import("./pages.js").Page[], open: (dialog: string) => void}} props */
function Sidebar({ pages, open }) {
  const session = useSession();
  /** @param {string} label @param {string} icon @param {() => void} action */
  const tool = (label, icon, action) =>
    html`<button class="quiet" title=${label} aria-label=${label} onClick=${action}><${Icon} name=${icon} /></button>`;
  return html`<aside>
    <a class="brand" href=${link("")}
      ><img src="/console/mark.svg" alt="" /><span
        >Corvid<small title="The cluster's id">${session.cluster}</small></span
      ></a
    >
    <button class="jump" onClick=${() => open("palette")}><${Icon} name="search" />Go to…<kbd>Ctrl K</kbd></button>
    <nav aria-label="Pages">
      ${pages.map(
        (page, index) =>
          html`${page.section && page.section !== pages[index - 1]?.section && html`<h2>${page.section}</h2>`}
            <a href=${link(page.path)} aria-current=${page.path === currentPage() && "page"}
              ><${Icon} name=${page.icon} />${page.title}</a
            >`,
      )}
    </nav>
    <footer>
      <strong class="name" title=${session.user}>${session.user}</strong>
      <small class="name" title=${session.roles.join("\n")}>${session.roles.join(", ")}</small>
      <div>
        ${tool("Light or dark", "moon", switchTheme)} ${tool("Keys", "command", () => open("keys"))}
        ${session.hasPassword && tool("Change your password", "key", () => open("password"))}
        ${tool("Log out", "log-out", () => attempt(() => change("DELETE session")))}
      </div>
    </footer>
  </aside>`;
}

export function Shell() {
  const pages = pagesOf(useSession());
  const [dialog, setDialog] = useState("");
  useKeys(pages, setDialog);
  const known = PAGES.find((each) => each.path === currentPage());
  const title = [param("name"), known?.title, "Corvid"].filter(Boolean).join(" · ");
  useEffect(() => {
    document.title = title;
    scrollTo(0, 0);
  }, [title]);
  const close = () => setDialog("");
  const absent = known
    ? html`<${Empty} icon="lock" title="Your roles do not include this page"
        >An administrator can give you one that does.<//
      >`
    : html`<${Empty} icon="compass" title="There is no such page"><a href=${link("")}>Go to the overview</a><//>`;
  return html`<div class="shell">
    <a class="skip" href="#content">Skip to the page</a>
    <${Sidebar} pages=${pages} open=${setDialog} />
    <main id="content" tabindex="-1">
      ${known && pages.includes(known) ? html`<${Guarded} key=${title}><${known.view} /><//>` : absent}
    </main>
    ${dialog === "palette" && html`<${Palette} pages=${pages} onClose=${close} />`}
    ${dialog === "keys" && html`<${Keys} pages=${pages} onClose=${close} />`}
    ${dialog === "password" && html`<${NewPassword} onClose=${close} />`}
    <${Toasts} />
  </div>`;
}
