import { useState } from "preact/hooks";
import { param, setParams } from "../core/address.js";
import { ask, useAnswer } from "../core/api.js";
import { words } from "../core/format.js";
import { html } from "../core/view.js";
import { Card, Figures, Heading, named, Notice, Tabs, time } from "../parts/basics.js";
import { code } from "../parts/code.js";
import { Form } from "../parts/dialog.js";
import { Field } from "../parts/fields.js";
import { Empty, loaded } from "../parts/states.js";
import { Differences } from "./differences.js";
import { Proposals } from "./proposals.js";

/** @param {string} type */
export function schemaType(type) {
  return { AVRO: "Avro", JSON: "JSON Schema", PROTOBUF: "Protobuf" }[type] ?? "–";
}

/** @param {string} label @param {string} key @param {number[]} versions @param {string | number | undefined} value */
function chooser(label, key, versions, value) {
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const chosen = ({ currentTarget }) => setParams({ [key]: currentTarget.value });
  return html`<label class="inline"
    >${label}<select value=${String(value)} onChange=${chosen}>
      ${versions.toReversed().map((number) => html`<option value=${number}>Version ${number}</option>`)}
    </select></label
  >`;
}

/** @param {{subject: Subject}} props */
function Versions({ subject: { versions, shown } }) {
  if (!shown)
    return html`<${Card}
      ><${Empty} icon="file-text" title="It has no version yet">Its first one is still a proposal.<//><//
    >`;
  return html`<${Card}
    title=${chooser("Show", "version", versions, shown.version)}
    aside=${html`<span class="faint">Id ${shown.id}${shown.ts > 0 && html`, from ${time(shown.ts)}`}</span>`}
  >
    ${code(shown.schema, shown.schemaType !== "PROTOBUF")}
    ${shown.references?.map((each) => html`<div class="pager"><span>Refers to ${each.name}, version ${each.version} of</span>${named("schemas", each.subject)}</div>`)}
  <//>`;
}

/** @param {{subject: Subject}} props */
function Compare({ subject: { name, versions } }) {
  if (versions.length < 2)
    return html`<${Card}><${Empty} icon="columns" title="There is nothing to compare">That takes two versions.<//><//>`;
  const from = param("from") || versions.at(-2);
  const to = param("to") || versions.at(-1);
  return html`<${Card} title=${chooser("From", "from", versions, from)} aside=${chooser("To", "to", versions, to)}
    ><${Differences} name=${name} from=${from} to=${to}
  /><//>`;
}

/** @param {Verdict} verdict @param {string} level */
function findings({ is_compatible: compatible, messages = [], differences = [] }, level) {
  const breaking = differences.filter((each) => each.breaking);
  if (compatible) return html`<${Notice} tone="good">It is compatible, at the level ${words(level).toLowerCase()}.<//>`;
  if (!breaking.length) return html`<${Notice} tone="bad">It would be refused. ${messages.join(" ")}<//>`;
  return breaking.map(
    (each) =>
      html`<${Notice} tone="bad"
        ><code>${each.path}</code>, against version ${each.version}: ${each.description} <em>${each.remedy}</em><//
      >`,
  );
}

/** @param {{subject: Subject}} props */
function Check({ subject: { name, shown, compatibility } }) {
  const [draft, setDraft] = useState("");
  const [checked, setChecked] = useState(/** @type {{draft: string, verdict: Verdict} | null} */ (null));
  /** @param {Record<string, string>} values */
  const check = async (values) => setChecked({ draft, verdict: await ask("POST schema/check", { name }, values) });
  return html`<div class="card padded">
    <${Form} verb="Check" onSubmit=${check}>
      <${Field}
        label="A new version"
        name="schema"
        rows="16"
        initial=${shown?.schema ?? ""}
        hint="Nothing is registered."
        onInput=${(/** @type {{currentTarget: HTMLTextAreaElement}} */ event) => setDraft(event.currentTarget.value)}
        required
      />
      ${checked?.draft === draft && findings(checked.verdict, compatibility)}
    <//>
  </div>`;
}

/** @param {Subject} subject */
function content(subject) {
  const { name, shown, versions, compatibility, consumers, proposals } = subject;
  /** @type {[key: string, label: string, view: (props: {subject: Subject}) => Markup][]} */
  const tabs = [
    ["versions", "Versions", Versions],
    ["differences", "Differences", Compare],
    ["check", "Check compatibility", Check],
    ["proposals", proposals.length ? `Proposals (${proposals.length})` : "Proposals", Proposals],
  ];
  const [current, , view] = tabs.find(([key]) => key === param("tab")) ?? ["versions", "", Versions];
  return html`<${Figures}
      items=${[
        ["Type", schemaType(shown?.schemaType ?? "")],
        ["Versions", versions.length],
        ["Compatibility", words(compatibility)],
        ["Consumers who must agree", consumers.length],
      ]}
    />
    <${Tabs} tabs=${tabs} current=${current} keep=${{ name }} /><${view} subject=${subject} />`;
}

/** @param {{name: string}} props */
export function SubjectPage({ name }) {
  return html`<${Heading}
      title=${name}
      parent=${["schemas", "Schemas"]}
    />${loaded(useAnswer("GET schema", { name, version: param("version") }), content)}`;
}
