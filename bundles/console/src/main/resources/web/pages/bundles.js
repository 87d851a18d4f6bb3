import { linkWith, param, setParams } from "../core/address.js";
import { useAnswer } from "../core/api.js";
import { html } from "../core/view.js";
import { badge, Card, Heading, notices, state } from "../parts/basics.js";
import { Dialog } from "../parts/dialog.js";
import { Search } from "../parts/fields.js";
import { loaded } from "../parts/states.js";
import { paged, pageOf, table } from "../parts/table.js";

/** @param {string} bundle */
function bundleLink(bundle) {
  return html`<a class="name" href=${linkWith({ bundle })}>${bundle}</a>`;
}

/** @param {string} title @param {[bundle: string, names: string[]][]} wires */
function wires(title, wires) {
  return html`<div class="part">
      <h3>${title}</h3>
      ${!wires.length && html`<span class="faint">None</span>`}
    </div>
    ${table(wires, [
      { title: "Bundle", cell: ([bundle]) => bundleLink(bundle) },
      {
        title: "Through",
        look: "wide",
        cell: ([, names]) => html`<code class="wrapped faint">${names.join("\n")}</code>`,
      },
    ])}`;
}

/** @param {string} name @param {Bundles["wiring"]} all */
function wiring(name, all) {
  const own = all[name];
  /** @type {[string, string[]][]} */
  const users = Object.entries(all).map(([bundle, each]) => [
    bundle,
    [...(each.services[name] ?? []), ...(each.packages[name] ?? [])],
  ]);
  return (
    own &&
    html`<${Dialog} title=${name} look="panel" onClose=${() => setParams({ bundle: null })}>
      <div class="part">
        <h3>Publishes</h3>
        ${own.publishes.length ? own.publishes.map((type) => badge(type.split(".").at(-1), "accent", type)) : html`<span class="faint">Nothing</span>`}
      </div>
      ${wires("Uses the services of", Object.entries(own.services))}
      ${wires("Imports from", Object.entries(own.packages))}
      ${wires(
        "Is used by",
        users.filter(([, names]) => names.length),
      )}
    <//>`
  );
}

/** @param {Bundles} node */
function content({ status, bundles, wiring: all }) {
  const found = bundles
    .filter(({ name }) => name.includes(param("search").trim()))
    .sort((one, other) => Number(other.name.startsWith("io.corvid.")) - Number(one.name.startsWith("io.corvid.")));
  return html`${notices(status.problems, "bad")}
    <${Card} title="Health of this node" aside=${status.features.map((feature) => badge(feature))}
      >${table(status.checks, [
        { title: "Part", cell: (check) => html`<strong>${check.bundle.replace("io.corvid.", "")}</strong>` },
        { title: "State", cell: (check) => state(check.state) },
        { title: "Detail", look: "wide", cell: (check) => html`<span class="wrapped">${check.detail}</span>` },
      ])}<//
    >
    <div class="toolbar">
      <${Search} label="Search bundles" /><span class="faint"
        >Changed with <code>corvid bundle install</code>, on the node's own machine.</span
      >
    </div>
    <${Card}
      >${paged(pageOf(found), [
        { title: "Bundle", look: "wide", cell: (bundle) => bundleLink(bundle.name) },
        { title: "Version", cell: (bundle) => bundle.version },
        { title: "State", cell: (bundle) => state(bundle.state) },
        { title: "Origin", cell: (bundle) => bundle.origin },
        { title: "Feature", cell: (bundle) => bundle.feature ?? "–" },
      ])}<//
    >
    ${wiring(param("bundle"), all)}`;
}

export function Bundles() {
  const answer = useAnswer("GET bundles", {}, 10);
  const status = answer.data?.status;
  return html`<${Heading}
      title="Bundles"
      marks=${status && [badge(`Corvid ${status.version}`), status.ready ? badge("Ready", "good") : badge("Not ready", "bad")]}
    />${loaded(answer, content)}`;
}
