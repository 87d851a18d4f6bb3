import { change, useAnswer } from "../core/api.js";
import { count } from "../core/format.js";
import { useSession } from "../core/session.js";
import { html } from "../core/view.js";
import { badge, button, Card, named, Notice } from "../parts/basics.js";
import { code } from "../parts/code.js";
import { FormDialog, useDialog } from "../parts/dialog.js";
import { Field } from "../parts/fields.js";
import { loaded } from "../parts/states.js";
import { paged, pageOf } from "../parts/table.js";

/** @param {RecordPolicy} policy */
function optionsOf({ options }) {
  return Object.entries(options).map((option) => option.join("="));
}

/** @param {{policy?: RecordPolicy, onClose: () => void}} props */
function SetPolicy({ policy, onClose }) {
  /** @param {Record<string, string>} values */
  const save = ({ topic = "", policies }) =>
    change("POST topic/policy", { name: topic.trim() }, { policies }).then(() => "Every live broker enforces it.");
  return html`<${FormDialog} title="Set a record policy" verb="Enforce" onSubmit=${save} onClose=${onClose}>
    <${Field} label="Topic" name="topic" initial=${policy?.topic} required />
    <${Field}
      label="Policies"
      name="policies"
      initial=${policy && [policy.policies.join(","), ...optionsOf(policy)].join(" ")}
      hint="schema-id, schema, encrypted or a plugin's name, with commas. Options follow, as in keys=true."
      required
    />
  <//>`;
}

/** @param {{name: string, onClose: () => void}} props */
function UnsetPolicy({ name, onClose }) {
  /** @param {Record<string, string>} values */
  const remove = (values) => change("DELETE topic/policy", { name }, values).then(() => `${name} has no policy now.`);
  return html`<${FormDialog}
    title="Remove the record policy"
    verb="Remove"
    confirm=${name}
    onSubmit=${remove}
    onClose=${onClose}
  >
    <${Notice}>The topic then takes any record.<//>
  <//>`;
}

export function Policies() {
  const { can } = useSession();
  const [dialog, opener] = useDialog();
  /** @param {RecordPolicy} policy */
  const actions = (policy) =>
    can("administer", policy.topic) &&
    html`<div class="actions">
      <button class="small" onClick=${opener(SetPolicy, { policy })}>Edit</button
      ><button class="small" onClick=${opener(UnsetPolicy, { name: policy.topic })}>Remove</button>
    </div>`;
  return html`${loaded(
    useAnswer("GET policies"),
    ({ records, access }) =>
      html` <${Card}
          title="Record policies"
          aside=${records && can("administer") && button("Set a policy", "plus", opener(SetPolicy, {}))}
        >
          ${paged(
            pageOf(records ?? []),
            [
              { title: "Topic", look: "half", cell: (each) => named("topics", each.topic) },
              {
                title: "Policies",
                look: "half",
                cell: (each) =>
                  html`<div class="marked">
                    ${each.policies.map((name) => badge(name, "accent"))}${optionsOf(each).map((text) => badge(text))}
                  </div>`,
              },
              { title: "Batches refused here", look: "number", cell: (each) => count(each.refusedBatches) },
              { title: "", look: "number", cell: actions },
            ],
            html`<p class="nothing">
              ${records ? "No topic has one. With one, the brokers refuse records that break the topic's contract." : "Only a broker or a controller knows them."}
            </p>`,
          )}
        <//>
        <${Card}
          title="Access policy"
          aside=${html`<span class="faint">Changed with <code>corvid access apply</code></span>`}
        >
          ${access ? code(access, false) : html`<p class="nothing">${access === null ? "This node does not have the feature restricted." : "The cluster has none."}</p>`}
        <//>`,
  )}${dialog}`;
}
