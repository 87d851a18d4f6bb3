import { useAnswer } from "../core/api.js";
import { count, duration } from "../core/format.js";
import { useSession } from "../core/session.js";
import { html } from "../core/view.js";
import { badge, Card, Figures, Heading, notices, time } from "../parts/basics.js";
import { loaded, NotInstalled } from "../parts/states.js";
import { Steering } from "../parts/steering.js";
import { paged, pageOf } from "../parts/table.js";

/** @param {Flow} flow @param {boolean} controls */
function card({ flow, healthy, paused, faults, source, topics, findings }, controls) {
  const title = html`${flow.replace("->", " → ")} ${healthy ? badge("Healthy", "good") : badge("Not healthy", "bad")}
  ${paused && badge("Paused", "warn")} ${source.failedOverAt && badge("Failed over", "accent")}`;
  return html`<${Card}
    key=${flow}
    title=${title}
    aside=${controls && html`<${Steering} kind="mirror" name=${flow} paused=${paused} />`}
  >
    <div class="padded stack">
      ${notices([...faults, ...findings.losses], "bad")}${notices(findings.differences, "warn")}
      <${Figures}
        items=${[
          ["Records behind", count(source.lagRecords)],
          ["Longest wait", duration(source.lagMs)],
          ["Topics", count(topics.length)],
          ["Source last surveyed", source.surveyedAt ? time(source.surveyedAt) : "Never"],
        ]}
      />
    </div>
    ${paged(pageOf(topics), [
      { title: "On the source", look: "half", cell: (each) => html`<strong class="name">${each.topic}</strong>` },
      { title: "On the target", look: "half", cell: (each) => html`<span class="name">${each.targetTopic}</span>` },
      { title: "Behind", look: "number", cell: (each) => count(each.lagRecords) },
      { title: "Waiting", look: "number", cell: (each) => (each.lagRecords ? duration(each.lagMs) : "–") },
    ])}
  <//>`;
}

function Flows() {
  const controls = useSession().canEverywhere("control");
  return loaded(useAnswer("GET mirrors", {}, 10), ({ flows, warnings }) => [
    notices(warnings, "plain"),
    flows.map((flow) => card(flow, controls)),
  ]);
}

export function Mirrors() {
  return html`<${Heading} title="Mirrors" />
    ${useSession().features.includes("mirror") ? html`<${Flows} />` : html`<${Card}><${NotInstalled} feature="mirror" icon="copy" title="This node runs no mirror" /><//>`}`;
}
