import { useMemo } from "preact/hooks";
import { askAgain, linkWith, param, setParams, visit } from "../core/address.js";
import { download, useAnswer } from "../core/api.js";
import { count, counted, localTime } from "../core/format.js";
import { html } from "../core/view.js";
import { badge, button, Card, Heading, Notice, state, time } from "../parts/basics.js";
import { code } from "../parts/code.js";
import { Dialog } from "../parts/dialog.js";
import { Field, submitted } from "../parts/fields.js";
import { Empty, loaded } from "../parts/states.js";
import { table } from "../parts/table.js";
import { attempt } from "../parts/toasts.js";
import { choicesOf } from "./acls.js";

const DAY = 86_400_000;
const OUTCOMES = [["", "Any"], ...choicesOf("success failure denied unknown")];

/** @type {import("../parts/table.js").Column<AuditEvent>[]} */
const COLUMNS = [
  { title: "Time", cell: (event) => html`<a href=${linkWith({ event: event.id })}>${time(event.time)}</a>` },
  {
    title: "Type",
    cell: ({ type, data }) =>
      html`<div class="marked"><code>${type}</code>${(data.count ?? 1) > 1 && badge(`× ${count(data.count)}`)}</div>`,
  },
  {
    title: "Resource",
    look: "half",
    cell: (event) => html`<span class="name" title=${event.subject}>${event.subject}</span>`,
  },
  {
    title: "By",
    look: "half",
    cell: ({ data }) =>
      html`<div class="marked">
        <span class="name" title=${data.principal}>${data.principal}</span>${data.via && badge(data.via)}
      </div>`,
  },
  { title: "From", cell: ({ data }) => html`<span class="faint">${data.client}</span>` },
  { title: "Outcome", cell: ({ data }) => state(data.outcome) },
];

/** Numbers keep the digits that the journal has. @param {string} line */
function indented(line) {
  const marked = line.replace(/"(?:[^"\\]|\\.)*"|(-?\d[\d.eE+-]*)/g, (token, number) =>
    number ? `"\\u0000${number}"` : token,
  );
  return JSON.stringify(JSON.parse(marked), null, 2).replace(/"\\u0000(-?\d[\d.eE+-]*)"/g, "$1");
}

/** @param {Answers["GET audit"]} found */
function results({ total, events: lines, gap }) {
  const events = lines.map((line) => /** @type {AuditEvent} */ (JSON.parse(line)));
  const open = lines[events.findIndex((event) => event.id === param("event"))];
  return html`${gap && html`<${Notice}>${gap}<//>`}
    <${Card}>
      ${table(events, COLUMNS, html`<${Empty} icon="list" title="No event matches">Try an earlier start, or fewer words.<//>`)}
      ${
        total > 0 &&
        html`<div class="pager">
          <span
            >${total > events.length ? `The newest ${events.length} of ${count(total)} events` : counted(total, "event")}</span
          >
          ${total > events.length && html`<a class="button" href=${linkWith({ before: events.at(-1)?.id })}>Older</a>`}
        </div>`
      }
    <//>
    ${open && html`<${Dialog} title="The event" look="panel" onClose=${() => setParams({ event: null })}>${code(indented(open))}<//>`}`;
}

export function Audit() {
  const dayAgo = useMemo(() => new Date(Date.now() - DAY).toISOString(), []);
  const search = {
    ...Object.fromEntries(["until", "principal", "type", "resource", "outcome"].map((key) => [key, param(key)])),
    since: param("since") || dayAgo,
  };
  const answer = useAnswer("GET audit", { ...search, before: param("before") });
  /** @param {string | undefined} local */
  const moment = (local) => (local ? new Date(local).toISOString() : null);
  const submit = submitted(({ since, until, ...rest }) =>
    askAgain({ ...rest, since: moment(since), until: moment(until), before: null }),
  );
  const partial = Boolean(answer.data?.gap);
  const save = () =>
    attempt(() => download("GET audit/csv", { ...search, partial }, partial ? "audit-incomplete.csv" : "audit.csv"));
  return html`<${Heading} title="Audit">${button("Export CSV", "download", save)}<//>
    <form class="toolbar fields" key=${visit()} onSubmit=${submit}>
      <${Field} label="From" name="since" type="datetime-local" step="1" initial=${localTime(search.since)} required />
      <${Field}
        label="Until"
        name="until"
        type="datetime-local"
        step="1"
        initial=${param("until") && localTime(param("until"))}
      />
      <div class="grow"><${Field} label="Resource" name="resource" type="search" initial=${param("resource")} /></div>
      <div class="grow"><${Field} label="Principal" name="principal" initial=${param("principal")} /></div>
      <div class="grow"><${Field} label="Type" name="type" initial=${param("type")} placeholder="topic.*" /></div>
      <${Field} label="Outcome" name="outcome" initial=${param("outcome")} choices=${OUTCOMES} />
      <button type="submit" class="primary">Search</button>
    </form>
    ${loaded(answer, results)}`;
}
