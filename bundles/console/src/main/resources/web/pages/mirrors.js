import { useAnswer } from "../core/api.js";
import { count, counted, duration } from "../core/format.js";
import { useSession } from "../core/session.js";
import { html } from "../core/view.js";
import { badge, Card, Figures, Heading, notices, time } from "../parts/basics.js";
import { Empty, loaded, NotInstalled } from "../parts/states.js";
import { Steering } from "../parts/steering.js";
import { paged, pageOf } from "../parts/table.js";

/** @param {Flow} flow @param {boolean} controls */
function card({ flow, healthy, paused, faults, source, topics, findings }, controls) {
  const title = html`${flow.replace("->", " → ")} ${healthy ? badge("Healthy", "good") : badge("Not healthy", "bad")}
  ${paused && badge("Paused", "warn")} ${source.failedOverAt && badge("Failed over", "accent")}`;
  const note = source.answers || !source.surveyedAt ? undefined : "When the source last answered";
  return html`<${Card}
    key=${flow}
    title=${title}
    aside=${controls && html`<${Steering} kind="mirror" name=${flow} paused=${paused} />`}
  >
    <div class="padded stack">
      ${notices([...faults, ...findings.losses], "bad")}
      <${Figures}
        items=${[
          ["Records behind", source.surveyedAt ? count(source.lagRecords) : "–", note],
          ["Longest wait", source.surveyedAt ? duration(source.lagMs) : "–", note],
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
    ${
      findings.differences.length > 0 &&
      html`<details class="padded">
        <summary>${counted(findings.differences.length, "difference")} that a failover should be prepared for</summary>
        <ul>
          ${findings.differences.map((line) => html`<li>${line}</li>`)}
        </ul>
      </details>`
    }
  <//>`;
}

function Flows() {
  const controls = useSession().canEverywhere("control");
  return loaded(useAnswer("GET mirrors", {}, 10), ({ flows, warnings }) => [
    notices(warnings, "plain"),
    flows.length
      ? flows.map((flow) => card(flow, controls))
      : html`<${Card}><${Empty} icon="copy" title="No flow is enabled">Enable one in the mirror's file.<//><//>`,
  ]);
}

export function Mirrors() {
  return html`<${Heading} title="Mirrors" />
    ${useSession().features.includes("mirror") ? html`<${Flows} />` : html`<${Card}><${NotInstalled} feature="mirror" icon="copy" title="This node runs no mirror" /><//>`}`;
}
