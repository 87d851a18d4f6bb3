import { useRef, useState } from "preact/hooks";
import { askAgain, linkWith, param, setParams, visit } from "../core/address.js";
import { bytes, count, counted, localTime } from "../core/format.js";
import { html } from "../core/view.js";
import { badge, button, Card, Notice, time } from "../parts/basics.js";
import { coloured } from "../parts/code.js";
import { Field, submitted, valuesOf } from "../parts/fields.js";
import { Empty, Failure, Waiting } from "../parts/states.js";
import { table } from "../parts/table.js";
import { formatOf, MessagePanel } from "./message.js";
import { useFeed } from "./message-feed.js";

const STARTS = [
  ["newest", "The newest"],
  ["oldest", "The oldest"],
  ["offset", "An offset"],
  ["time", "A time"],
];

/** @param {Content} content @param {string} absent */
function preview(content, absent) {
  if (content.format === "none") return html`<span class="faint">${absent}</span>`;
  const isJson = content.format === "json" || content.format === "avro";
  return html`<div class="marked">
    ${content.format !== "text" && content.format !== "json" && formatOf(content)}
    <code class="name">${isJson ? coloured(content.text) : content.text}</code>
    ${content.shortened && badge(`Shortened from ${bytes(content.size)}`, "warn")}
  </div>`;
}

/** @type {import("../parts/table.js").Column<Message>[]} */
const COLUMNS = [
  {
    title: "Time",
    cell: ({ partition, offset, timestamp }) =>
      html`<a href=${linkWith({ at: `${partition}:${offset}` })}>${time(timestamp)}</a>`,
  },
  { title: "Partition", look: "number", cell: (message) => message.partition },
  { title: "Offset", look: "number", cell: (message) => message.offset },
  { title: "Key", look: "tight", cell: (message) => preview(message.key, "No key") },
  { title: "Value", look: "wide", cell: (message) => preview(message.value, "Tombstone") },
];

/** @param {{topic: Topic}} props */
function Controls({ topic }) {
  const [start, setStart] = useState(["offset", "time"].find((each) => param(each)) ?? (param("order") || "newest"));
  const search = submitted(({ partition, offset, when, filter }) => {
    askAgain({
      order: start === "newest" ? null : "oldest",
      partition,
      offset,
      time: when ? new Date(when).getTime() : null,
      filter,
      follow: start === "newest" && param("follow"),
    });
  });
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const chosen = ({ currentTarget }) => setStart(currentTarget.value);
  const follows = param("follow") === "true";
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  const follow = () => {
    const { partition, filter } = form.current ? valuesOf(form.current) : {};
    setStart("newest");
    setParams({ partition, filter, follow: !follows, order: null, offset: null, time: null });
  };
  return html`<form ref=${form} class="toolbar fields" onSubmit=${search}>
    <${Field} label="Start at" choices=${STARTS} value=${start} onChange=${chosen} />
    ${start === "offset" && html`<${Field} label="Offset" name="offset" inputmode="numeric" pattern="\\s*[0-9]+\\s*" initial=${param("offset")} required />`}
    ${start === "time" && html`<${Field} label="Time" name="when" type="datetime-local" step="1" initial=${localTime(Number(param("time")) || Date.now() - 3_600_000)} required />`}
    <${Field}
      label="Partition"
      name="partition"
      initial=${param("partition")}
      choices=${[["", "All"], ...topic.partitions.map(({ id }) => String(id))]}
    />
    <div class="grow">
      <${Field}
        label="Containing"
        name="filter"
        type="search"
        initial=${param("filter")}
        placeholder="Text in a key, a value or a header"
      />
    </div>
    <button type="submit" class="primary">Search</button>
    ${button(follows ? "Stop following" : "Follow", follows ? "pause" : "play", follow, follows ? "live" : "")}
  </form>`;
}

/** @param {ReturnType<typeof useFeed>} feed */
function nothingFound({ problem, busy, last }) {
  if (problem) return html`<${Failure} problem=${problem} />`;
  if (busy) return html`<${Waiting} />`;
  if (param("follow"))
    return html`<${Empty} icon="radio" title="Waiting for messages">They show here as they are committed.<//>`;
  return html`<${Empty} icon="inbox" title=${last?.more ? "Nothing so far" : "No messages"}>
    ${param("filter") ? "None of those that were searched has that text." : "There is no committed message from that place on."}
  <//>`;
}

/** @param {{topic: Topic}} props */
export function Messages({ topic }) {
  const follows = param("follow") === "true";
  const search = {
    order: param("order") || "newest",
    partition: param("partition"),
    offset: param("offset"),
    time: param("time"),
    filter: param("filter"),
  };
  const feed = useFeed(topic.name, search, follows);
  const offline = feed.last?.offline ?? [];
  return html`<${Controls} key=${visit()} topic=${topic} />
    ${feed.problem && feed.messages.length > 0 && html`<${Notice} tone="bad">${feed.problem.message}<//>`}
    ${offline.length > 0 && html`<${Notice}>These partitions have no leader, and are left out: ${offline.join(", ")}.<//>`}
    ${feed.last?.undecoded && html`<${Notice}>Some schemas could not be looked up. Their messages are not decoded, so a filter may miss them.<//>`}
    ${feed.skipped && html`<${Notice} tone="plain">More messages come than can be shown, so some are skipped. A filter or a partition narrows them.<//>`}
    <${Card}>
      ${table(feed.messages, COLUMNS, nothingFound(feed))}
      ${
        feed.scanned > 0 &&
        html`<div class="pager">
          <span
            >${counted(feed.messages.length, "message")}${search.filter && `, of ${count(feed.scanned)} searched`}.
            Reading is audited.</span
          >
          ${feed.last?.more && !follows && html`<button disabled=${feed.busy} onClick=${feed.more}>${search.filter ? "Search further" : "Show more"}</button>`}
        </div>`
      }
    <//>
    ${param("at") && html`<${MessagePanel} key=${param("at")} name=${topic.name} place=${param("at")} onClose=${() => setParams({ at: null })} />`}`;
}
