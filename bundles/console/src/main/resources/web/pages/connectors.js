import { param } from "../core/address.js";
import { change, Problem, useAnswer } from "../core/api.js";
import { count, words } from "../core/format.js";
import { useSession } from "../core/session.js";
import { html } from "../core/view.js";
import { badge, button, Card, Heading, named, state } from "../parts/basics.js";
import { code } from "../parts/code.js";
import { FormDialog, useDialog } from "../parts/dialog.js";
import { Field, Search } from "../parts/fields.js";
import { Empty, loaded, NotInstalled } from "../parts/states.js";
import { Steering } from "../parts/steering.js";
import { listParams, paged, table } from "../parts/table.js";

/** @param {Record<string, string>} settings */
function sorted(settings) {
  return Object.entries(settings).sort(([one], [other]) => one.localeCompare(other));
}

/** What others have changed since the dialog opened stays. @param {Record<string, string>} shown @param {Record<string, unknown>} typed */
function changes(shown, typed) {
  if (typed?.constructor !== Object) throw new Problem(400, "The settings must be one JSON object.");
  const removed = Object.keys(shown).map((key) => [key, null]);
  return Object.fromEntries(
    Object.entries({ ...Object.fromEntries(removed), ...typed }).filter(([key, value]) => value !== shown[key]),
  );
}

/** @param {{name: string, settings: Record<string, string>, onClose: () => void}} props */
function EditSettings({ name, settings, onClose }) {
  /** @param {Record<string, string>} values */
  const save = async ({ text = "" }) => {
    try {
      await change("POST connector/settings", { name }, { settings: changes(settings, JSON.parse(text)) });
    } catch (failure) {
      throw failure instanceof SyntaxError ? new Problem(400, `That is no JSON: ${failure.message}`) : failure;
    }
    return `Saved the settings of ${name}.`;
  };
  return html`<${FormDialog}
    title="The settings of ${name}"
    look="broad"
    verb="Save"
    onSubmit=${save}
    onClose=${onClose}
  >
    <${Field}
      label="Settings"
      name="text"
      rows="18"
      initial=${JSON.stringify(Object.fromEntries(sorted(settings)), null, 2)}
      hint="A password that stays [hidden] keeps its value. Saving a change restarts the connector."
    />
  <//>`;
}

/** @param {Connector["parts"][number]} part */
function nameOf({ task }) {
  return task === null ? "Connector" : `Task ${task}`;
}

/** @param {{name: string}} props */
function ConnectorPage({ name }) {
  const answer = useAnswer("GET connector", { name }, 3);
  const controls = useSession().can("control", name);
  const [dialog, opener] = useDialog();
  const own = answer.data?.parts[0]?.state;
  return html`<${Heading}
      title=${name}
      parent=${["connectors", "Connectors"]}
      marks=${own && [badge(words(answer.data?.type ?? "")), state(own), answer.data?.parts.some((part) => part.task !== null && part.state === "FAILED") && badge("A task has failed", "bad")]}
    >
      ${own && controls && html`<${Steering} kind="connector" name=${name} paused=${own === "PAUSED" || own === "STOPPED"} />`}
    <//>
    ${loaded(
      answer,
      ({ parts, settings }) =>
        html` <${Card}
            >${table(parts, [
              { title: "Part", cell: (part) => html`<strong>${nameOf(part)}</strong>` },
              { title: "State", cell: (part) => state(part.state) },
              { title: "Worker", look: "wide", cell: (part) => part.worker },
            ])}<//
          >
          ${parts.map(
            (part) =>
              part.trace &&
              html`<${Card}
                title="Why ${nameOf(part).toLowerCase()} failed"
                aside=${!controls && html`<span class="faint">The rest may quote a record, and is for operators</span>`}
              >
                <div class="scrolling">${code(part.trace, false)}</div>
              <//>`,
          )}
          ${
            settings &&
            html`<${Card} title="Settings" aside=${button("Edit", "edit-2", opener(EditSettings, { name, settings }))}
              >${table(sorted(settings), [
                { title: "Setting", cell: ([key]) => html`<code>${key}</code>` },
                { title: "Value", look: "wide", cell: ([, value]) => html`<code class="wrapped">${value}</code>` },
              ])}<//
            >`
          }`,
    )}
    ${dialog}`;
}

function ConnectorList() {
  const answer = useAnswer("GET connectors", listParams(), 5);
  return html`<${Heading} title="Connectors" marks=${answer.data && badge(count(answer.data.total))} />
    <div class="toolbar"><${Search} label="Search connectors" /></div>
    <${Card}
      >${loaded(answer, (listing) =>
        paged(
          listing,
          [
            { title: "Name", look: "wide", cell: (row) => named("connectors", row.name) },
            { title: "Type", cell: (row) => words(row.type) },
            { title: "State", cell: (row) => state(row.state) },
            {
              title: "Tasks",
              cell: (row) =>
                row.failed
                  ? badge(`${row.failed} of ${row.tasks} failed`, "bad")
                  : `${row.running} of ${row.tasks} running`,
            },
          ],
          html`<${Empty} icon="shuffle" title="No connectors to show">Create one through Connect's REST API.<//>`,
        ),
      )}<//
    >`;
}

export function Connectors() {
  if (!useSession().features.includes("connect")) {
    return html`<${Heading} title="Connectors" /><${Card}
        ><${NotInstalled} feature="connect" icon="shuffle" title="This node runs no Connect worker"
      /><//>`;
  }
  return param("name") ? html`<${ConnectorPage} name=${param("name")} />` : html`<${ConnectorList} />`;
}
