import { change, useAnswer } from "../core/api.js";
import { bytes, count } from "../core/format.js";
import { useSession } from "../core/session.js";
import { html } from "../core/view.js";
import { badge, button, Card } from "../parts/basics.js";
import { FormDialog, useDialog } from "../parts/dialog.js";
import { Field, Search } from "../parts/fields.js";
import { Empty, loaded } from "../parts/states.js";
import { listParams, paged } from "../parts/table.js";

const DEFAULT = "<default>";

/** @type {[key: string, label: string][]} */
const KINDS = [
  ["user", "User"],
  ["client-id", "Client id"],
  ["ip", "Address"],
];

/** @type {[key: string, label: string, unit: string, format: (limit: number) => string][]} */
const LIMITS = [
  ["producer_byte_rate", "Produce", "Bytes a second", (limit) => `${bytes(limit)}/s`],
  ["consumer_byte_rate", "Consume", "Bytes a second", (limit) => `${bytes(limit)}/s`],
  ["request_percentage", "Request time", "Percent of one thread", (limit) => `${count(limit)}%`],
  ["controller_mutation_rate", "Partition changes", "A second", (limit) => `${count(limit)}/s`],
  ["connection_creation_rate", "Connections", "A second, for an address", (limit) => `${count(limit)}/s`],
];

/** @param {{quota?: Quota, onClose: () => void}} props */
function SetQuota({ quota, onClose }) {
  /** @param {Record<string, string>} values */
  const save = async (values) => {
    const named = KINDS.map(([kind]) => [kind, values[kind]?.trim()]).filter(([, name]) => name);
    const entity =
      quota?.entity ?? Object.fromEntries(named.map(([kind, name]) => [kind, name === DEFAULT ? null : name]));
    // A new quota must not take away limits that the entity has.
    const limits = LIMITS.map(([key]) => [key, values[key]]).filter(([, value]) => quota || value);
    await change("POST quota", {}, { entity, limits: Object.fromEntries(limits) });
    return "The quota is set.";
  };
  /** @param {string} kind */
  const nameOf = (kind) => (quota && kind in quota.entity ? (quota.entity[kind] ?? DEFAULT) : "");
  return html`<${FormDialog}
    title=${quota ? "Edit the quota" : "New quota"}
    look="broad"
    verb="Save"
    onSubmit=${save}
    onClose=${onClose}
  >
    <div class="row">
      ${KINDS.map(([kind, label]) => html`<${Field} label=${label} name=${kind} initial=${nameOf(kind)} disabled=${Boolean(quota)} />`)}
    </div>
    <p class="faint">
      ${DEFAULT} stands for all who have no quota of their own. Limits are for each broker, and an empty one is none.
    </p>
    ${[LIMITS.slice(0, 2), LIMITS.slice(2)].map(
      (row) =>
        html`<div class="row">
          ${row.map(([key, label, unit]) => html`<${Field} label=${label} name=${key} inputmode="decimal" initial=${String(quota?.limits[key] ?? "")} hint=${unit} />`)}
        </div>`,
    )}
  <//>`;
}

/** @param {Quota} quota */
function holder({ entity }) {
  return html`<div class="marked">
    ${KINDS.filter(([kind]) => kind in entity).map(([kind, label]) => html`${badge(label)}<strong class="name">${entity[kind] ?? DEFAULT}</strong>`)}
  </div>`;
}

export function Quotas() {
  const sets = useSession().canEverywhere("set-quotas");
  const [dialog, opener] = useDialog();
  /** @type {import("../parts/table.js").Column<Quota>[]} */
  const limits = LIMITS.map(([key, title, , format]) => ({
    title,
    look: "number",
    cell: ({ limits: { [key]: limit } }) => (limit === undefined ? "–" : format(limit)),
  }));
  return html`<div class="toolbar">
      <${Search} label="Search quotas" /><span
        class="grow"
      />${sets && button("New quota", "plus", opener(SetQuota, {}), "primary")}
    </div>
    <${Card}
      >${loaded(useAnswer("GET quotas", listParams()), (listing) =>
        paged(
          listing,
          [
            { title: "For", look: "wide", cell: holder },
            ...limits,
            {
              title: "",
              look: "number",
              cell: (quota) => sets && html`<button class="small" onClick=${opener(SetQuota, { quota })}>Edit</button>`,
            },
          ],
          html`<${Empty} icon="sliders" title="There are no quotas"
            >One keeps a busy client from slowing the others.<//
          >`,
        ),
      )}<//
    >
    ${dialog}`;
}
