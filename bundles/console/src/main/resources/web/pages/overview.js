import { useAnswer } from "../core/api.js";
import { bytes, compact, count, rate } from "../core/format.js";
import { html } from "../core/view.js";
import { badge, Card, Figures, Heading, named, Notice, state } from "../parts/basics.js";
import { Chart } from "../parts/chart.js";
import { loaded } from "../parts/states.js";
import { table } from "../parts/table.js";

/** @param {Overview["concerns"]} concerns */
function health(concerns) {
  if (!concerns.length) return badge("Healthy", "good");
  return concerns.some(({ severity }) => severity === "CRITICAL")
    ? badge("Needs action", "bad")
    : badge("Needs attention", "warn");
}

/** @param {Point[]} history */
function charts(history) {
  const times = history.map((point) => point.millis);
  /** @param {string} title @param {[string, keyof Point][]} lines @param {(value: number) => string} format */
  const chart = (title, lines, format) =>
    html`<${Card} title=${title}>
      ${
        history.length < 2
          ? html`<p class="nothing collecting">The first figures take a few seconds.</p>`
          : html`<${Chart}
              times=${times}
              format=${format}
              binary=${format === bytes}
              lines=${lines.map(([label, key]) => [label, history.map((point) => point[key])])}
            />`
      }
    <//>`;
  return html`<div class="columns charts">
    ${chart(
      "Records a second",
      [
        ["Produced", "produced"],
        ["Consumed", "consumed"],
      ],
      compact,
    )}
    ${
      history.at(-1)?.bytesIn !== null &&
      chart(
        "This broker's bytes a second",
        [
          ["In", "bytesIn"],
          ["Out", "bytesOut"],
        ],
        bytes,
      )
    }
    ${chart("Lag of all groups", [["Records", "lag"]], compact)}
  </div>`;
}

/** @param {Disk} disk */
function usage({ path, online, freeBytes, totalBytes }) {
  if (!online) return badge("Failed", "bad", path);
  return (
    totalBytes > 0 &&
    html`<div class="usage" title=${path}>
      <meter
        value=${1 - freeBytes / totalBytes}
        low="0.8"
        high="0.9"
        optimum="0"
        aria-label="Share of ${path} in use"
      />${bytes(freeBytes)} free
    </div>`
  );
}

/** @param {NonNullable<Overview["nodes"]>} nodes */
function machines({ brokers, quorum }) {
  return html`<div class="columns uneven">
    <${Card} title="Brokers">
      ${table(brokers, [
        { title: "Id", cell: (broker) => html`<strong>${broker.id}</strong>` },
        { title: "Address", cell: (broker) => html`${broker.address} ${broker.rack && badge(broker.rack)}` },
        { title: "State", cell: (broker) => (broker.up ? badge("Up", "good") : badge("Down", "bad")) },
        { title: "Leads", look: "number", cell: (broker) => count(broker.leaders) },
        { title: "Replicas", look: "number", cell: (broker) => count(broker.replicas) },
        { title: "Disk", cell: (broker) => broker.disks.map(usage) },
      ])}
    <//>
    <${Card} title="Quorum" aside=${quorum && html`<span class="faint">Epoch ${quorum.epoch}</span>`}>
      ${table(
        quorum?.voters ?? [],
        [
          { title: "Id", cell: (voter) => html`<strong>${voter.id}</strong>` },
          {
            title: "State",
            cell: (voter) =>
              voter.id === quorum?.leader
                ? badge("Leader", "accent")
                : voter.inTouch
                  ? badge("Follower", "good")
                  : badge("Out of touch", "bad"),
          },
          { title: "Behind", look: "number", cell: (voter) => count(voter.lag) },
        ],
        html`<p class="nothing">The controllers do not answer.</p>`,
      )}
    <//>
  </div>`;
}

/** @param {Overview} overview */
function content({ concerns, totals, nodes, busiest, furthestBehind }) {
  const brokers = nodes && `${nodes.brokers.filter((broker) => broker.up).length} of ${nodes.brokers.length}`;
  return html`${concerns.map(({ severity, text, page }) => html`<${Notice} tone=${severity === "CRITICAL" ? "bad" : "warn"}>${text} ${page && html`<a href="/console/${page}">Look</a>`}<//>`)}
    <${Figures}
      items=${[
        ...(brokers ? [["Brokers up", brokers]] : []),
        ["Topics", count(totals.topics)],
        ["Partitions", count(totals.partitions)],
        ["Groups", count(totals.groups)],
        ["On disk", bytes(totals.bytes)],
        ["Lag", count(totals.lag)],
      ]}
    />
    ${nodes?.history && charts(nodes.history)}
    <div class="columns">
      <${Card} title="Busiest topics">
        ${table(
          busiest,
          [
            { title: "Topic", look: "wide", cell: (topic) => named("topics", topic.name) },
            { title: "Records", look: "number", cell: (topic) => rate(topic.rate) },
            { title: "Size", look: "number", cell: (topic) => bytes(topic.bytes) },
          ],
          html`<p class="nothing">There is no topic that you may see.</p>`,
        )}
      <//>
      <${Card} title="Groups furthest behind">
        ${table(
          furthestBehind,
          [
            { title: "Group", look: "wide", cell: (group) => named("groups", group.name) },
            { title: "State", cell: (group) => state(group.state) },
            { title: "Lag", look: "number", cell: (group) => count(group.lag) },
          ],
          html`<p class="nothing">No group is behind.</p>`,
        )}
      <//>
    </div>
    ${nodes && machines(nodes)}`;
}

export function Overview() {
  const answer = useAnswer("GET overview", {}, 5);
  return html`<${Heading}
      title="Overview"
      marks=${answer.data && !answer.problem && health(answer.data.concerns)}
    />${loaded(answer, content)}`;
}
