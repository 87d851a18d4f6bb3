import { askAgain, param, visit } from "../core/address.js";
import { useAnswer } from "../core/api.js";
import { words } from "../core/format.js";
import { html } from "../core/view.js";
import { Card, Notice } from "../parts/basics.js";
import { Field, submitted } from "../parts/fields.js";
import { Empty, loaded } from "../parts/states.js";
import { choicesOf, OPERATIONS, TYPES } from "./acls.js";

function Answer() {
  const question = Object.fromEntries(
    ["principal", "operation", "type", "resource", "from"].map((key) => [key, param(key)]),
  );
  return loaded(
    useAnswer("GET explain", question),
    ({ principal, allowed, authorizer, rule }) =>
      html`<div class="padded stack">
        <${Notice} tone=${allowed ? "good" : "bad"}
          ><strong>${principal} ${allowed ? "may" : "may not"} ${words(param("operation")).toLowerCase()}</strong> the
          ${words(param("type")).toLowerCase()} ${param("resource")}<//
        >
        <dl class="keys">
          <dt>Decided by</dt>
          <dd><code>${authorizer}</code></dd>
          <dt>Rule</dt>
          <dd>${rule}</dd>
        </dl>
      </div>`,
  );
}

export function Explain() {
  return html`<form class="toolbar fields" key=${visit()} onSubmit=${submitted(askAgain)}>
      <div class="grow">
        <${Field} label="Principal" name="principal" initial=${param("principal")} placeholder="User:alice" required />
      </div>
      <${Field} label="Operation" name="operation" initial=${param("operation")} choices=${choicesOf(OPERATIONS)} />
      <${Field} label="Type" name="type" initial=${param("type")} choices=${choicesOf(`${TYPES} SUBJECT CONNECTOR`)} />
      <div class="grow"><${Field} label="Resource" name="resource" initial=${param("resource")} /></div>
      <${Field} label="From the address" name="from" initial=${param("from")} placeholder="127.0.0.1" />
      <button type="submit" class="primary">Ask</button>
    </form>
    <${Card}
      >${
        param("principal")
          ? html`<${Answer} key=${location.search} />`
          : html`<${Empty} icon="help-circle" title="Ask this node's authorizers"
              >They answer as they would for a real request, and name the rule that decides.<//
            >`
      }<//
    >`;
}
