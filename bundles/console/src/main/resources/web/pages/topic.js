import { param } from "../core/address.js";
import { useAnswer } from "../core/api.js";
import { bytes, count, duration } from "../core/format.js";
import { useSession } from "../core/session.js";
import { html } from "../core/view.js";
import { badge, button, Card, Figures, Heading, named, state, Tabs } from "../parts/basics.js";
import { useDialog } from "../parts/dialog.js";
import { Search } from "../parts/fields.js";
import { Empty, loaded } from "../parts/states.js";
import { paged, pageOf, table } from "../parts/table.js";
import { Messages } from "./messages.js";
import { Produce } from "./produce.js";
import { DeleteTopic, EditSetting, GrowTopic } from "./topic-forms.js";

export const ESTIMATE = "Counted by offsets. Compaction and transactions leave offsets with no record.";

/** @param {{internal: boolean, policies: string[]}} topic */
export function topicMarks({ internal, policies }) {
  return [internal && badge("Internal"), ...policies.map((policy) => badge(policy, "accent", "A record policy"))];
}

/** @param {Setting} setting */
function reading({ name, value }) {
  const number = Number(value);
  if (!/\.(ms|bytes)$/.test(name) || value === null || number === 0 || number < -1) return "";
  if (number < 0 || number >= 2 ** 62) return "no limit";
  return name.endsWith(".ms") ? duration(number) : bytes(number);
}

/** @param {Topic} topic */
function figures({ partitions, settings }) {
  const setting = Object.fromEntries((settings ?? []).map((each) => [each.name, each]));
  const cleanup = setting["cleanup.policy"]?.value;
  const retention = setting["retention.ms"];
  const records = partitions.reduce((sum, { offsets }) => sum + (offsets ? offsets.end - offsets.start : 0), 0);
  return html`<${Figures}
    items=${[
      ["Partitions", count(partitions.length)],
      ["Replicas", partitions[0]?.replicas.length],
      ["Records, estimated", html`<span title=${ESTIMATE}>${count(records)}</span>`],
      ["Size of all replicas", bytes(partitions.reduce((sum, each) => sum + each.bytes, 0))],
      ...(retention
        ? [
            [
              "Kept",
              cleanup === "compact" ? "Compacted" : `${reading(retention)}${cleanup === "delete" ? "" : ", compacted"}`,
            ],
          ]
        : []),
    ]}
  />`;
}

/** @param {Partition} partition */
function replicas({ replicas: all, inSync, leader }) {
  return all.map((id) =>
    inSync.includes(id) && leader >= 0
      ? badge(id, id === leader ? "accent" : "plain", "In sync")
      : badge(`${id} out of sync`, "bad"),
  );
}

/** @param {{topic: Topic}} props */
function Partitions({ topic }) {
  return html`<${Card}
    >${paged(pageOf(topic.partitions), [
      { title: "Partition", cell: (each) => html`<strong>${each.id}</strong>` },
      { title: "Leader", cell: (each) => (each.leader < 0 ? badge("None", "bad") : `Broker ${each.leader}`) },
      { title: "Replicas", cell: (each) => html`<div class="marked">${replicas(each)}</div>` },
      { title: "First offset", look: "number", cell: (each) => count(each.offsets?.start) },
      { title: "Next offset", look: "number", cell: (each) => count(each.offsets?.end) },
      { title: "Size", look: "number", cell: (each) => bytes(each.bytes) },
    ])}<//
  >`;
}

/** @param {{topic: Topic}} props */
function Settings({ topic }) {
  const [dialog, opener] = useDialog();
  const edits = useSession().can("edit-topics", topic.name) && !topic.internal;
  const shown = (topic.settings ?? [])
    .filter(({ name }) => name.includes(param("search").trim().toLowerCase()))
    .sort((one, other) => Number(other.own) - Number(one.own));
  /** @param {Setting} setting */
  const edit = (setting) =>
    edits &&
    html`<button
      class="small"
      aria-label="Edit ${setting.name}"
      onClick=${opener(EditSetting, { topic: topic.name, setting })}
    >
      Edit
    </button>`;
  return html`<div class="toolbar"><${Search} label="Search settings" /></div>
    <${Card}
      >${paged(
        pageOf(shown),
        [
          { title: "Setting", cell: (each) => html`<code title=${each.help}>${each.name}</code>` },
          {
            title: "Value",
            look: "wide",
            cell: (each) =>
              html`<div class="marked">
                <code class="name">${each.value}</code
                >${reading(each) && html`<span class="faint">(${reading(each)})</span>`}
              </div>`,
          },
          {
            title: "From",
            cell: (each) => (each.own ? badge("This topic", "accent") : html`<span class="faint">Default</span>`),
          },
          { title: "", look: "number", cell: edit },
        ],
        html`<${Empty} icon="lock" title="You may not read its settings">That needs DescribeConfigs on the topic.<//>`,
      )}<//
    >
    ${dialog}`;
}

/** @param {{topic: Topic}} props */
function Readers({ topic }) {
  return html`<${Card}
    >${table(
      topic.groups,
      [
        { title: "Group", look: "wide", cell: (each) => named("groups", each.group) },
        { title: "State", cell: (each) => state(each.state) },
        { title: "Lag", look: "number", cell: (each) => count(each.lag) },
      ],
      html`<${Empty} icon="users" title="No group reads it">A group shows here once it has committed an offset.<//>`,
    )}<//
  >`;
}

/** @type {[key: string, label: string, view: (props: {topic: Topic}) => Markup][]} */
const TABS = [
  ["messages", "Messages", Messages],
  ["partitions", "Partitions", Partitions],
  ["settings", "Settings", Settings],
  ["groups", "Groups", Readers],
];

/** @param {{name: string}} props */
export function TopicPage({ name }) {
  const answer = useAnswer("GET topic", { name }, 10);
  const { can, canEverywhere } = useSession();
  const [dialog, opener] = useDialog();
  const topic = answer.data;
  const reads = topic?.internal ? canEverywhere("administer") : can("read-messages", name);
  const tabs = TABS.filter(([key]) => key !== "messages" || reads);
  // Reading is audited, so it waits until it is asked for.
  const [current, , view] = tabs.find(([key]) => key === param("tab")) ?? ["partitions", "", Partitions];
  return html`<${Heading} title=${name} parent=${["topics", "Topics"]} marks=${topic && topicMarks(topic)}>
      ${
        topic &&
        !topic.internal && [
          can("produce", name) && button("Produce", "send", opener(Produce, { topic })),
          can("edit-topics", name) && button("Add partitions", "plus", opener(GrowTopic, { topic })),
          can("delete", name) && button("Delete", "trash-2", opener(DeleteTopic, { topic }), "warning"),
        ]
      }
    <//>
    ${loaded(answer, (data) => html`${figures(data)}<${Tabs} tabs=${tabs} current=${current} keep=${{ name }} /><${view} topic=${data} />`)}
    ${dialog}`;
}
