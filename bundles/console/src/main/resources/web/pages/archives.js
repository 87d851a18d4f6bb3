import { useAnswer } from "../core/api.js";
import { bytes, count } from "../core/format.js";
import { useSession } from "../core/session.js";
import { html } from "../core/view.js";
import { badge, Card, Heading, Notice, notices, state, time } from "../parts/basics.js";
import { Empty, loaded, NotInstalled } from "../parts/states.js";
import { Steering } from "../parts/steering.js";
import { paged, pageOf } from "../parts/table.js";

/** @param {Archive} archive */
function standing({ running, paused, problems }) {
  if (paused) return badge("Paused", "warn");
  if (problems.length) return badge("Held up", "bad");
  return running ? badge("Running", "good") : badge("In the bucket");
}

/** @param {NonNullable<Archive["restore"]>} restore */
function restoring({ stage, node, written, total, summary, warnings }) {
  return html`<${Notice} tone=${stage === "failed" ? "bad" : "plain"}>
      Its restore, on ${node}: ${summary}.
      ${stage === "running" && html`<progress value=${written} max=${total || 1} aria-label="Restored" />`} <//
    >${notices(warnings, "warn")}`;
}

/** @param {Archive} archive @param {boolean} controls */
function card(archive, controls) {
  const { name, running, paused, surveyedAt, problems, restore, topics } = archive;
  const aside = html`${surveyedAt && html`<span class="faint">Settings and groups as of ${time(surveyedAt)}</span>`}
  ${controls && running && html`<${Steering} kind="archive" name=${name} paused=${paused} />`}`;
  return html`<${Card} key=${name} title=${html`${name} ${standing(archive)}`} aside=${aside}>
    ${(problems.length > 0 || restore) && html`<div class="padded stack">${notices(problems, "bad")}${restore && restoring(restore)}</div>`}
    ${paged(
      pageOf(topics),
      [
        {
          title: "Topic",
          look: "wide",
          cell: (each) => html`<strong class="name" title="Id ${each.id}">${each.topic}</strong>`,
        },
        { title: "State", cell: (each) => state(each.state) },
        { title: "Partitions", look: "number", cell: (each) => count(each.partitions) },
        { title: "Records", look: "number", cell: (each) => count(each.records) },
        { title: "Size", look: "number", cell: (each) => bytes(each.bytes) },
        { title: "Behind", look: "number", cell: (each) => count(each.lag) },
        { title: "Gaps", look: "number", cell: (each) => (each.gaps ? badge(count(each.gaps), "bad") : "0") },
      ],
      html`<p class="nothing">It has no topic yet.</p>`,
    )}
  <//>`;
}

function List() {
  const controls = useSession().canEverywhere("control");
  const none = html`<${Card}
    ><${Empty} icon="archive" title="The bucket has no archive"
      >Begin one with <code>corvid archive create</code>.<//
    ><//
  >`;
  // Each look lists the objects in the bucket.
  return loaded(useAnswer("GET archives", {}, 60), ({ archives }) =>
    archives.length ? archives.map((archive) => card(archive, controls)) : none,
  );
}

export function Archives() {
  return html`<${Heading} title="Archives" />
    ${useSession().features.includes("s3.archive") ? html`<${List} />` : html`<${Card}><${NotInstalled} feature="s3-archive" icon="archive" title="This node writes no archives" /><//>`}`;
}
