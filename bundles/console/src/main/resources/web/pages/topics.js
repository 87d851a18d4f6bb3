import { param } from "../core/address.js";
import { useAnswer } from "../core/api.js";
import { bytes, count, rate } from "../core/format.js";
import { useSession } from "../core/session.js";
import { html } from "../core/view.js";
import { badge, button, Card, Heading, named } from "../parts/basics.js";
import { useDialog } from "../parts/dialog.js";
import { Search, Switch } from "../parts/fields.js";
import { Empty, loaded } from "../parts/states.js";
import { listParams, paged } from "../parts/table.js";
import { ESTIMATE, TopicPage, topicMarks } from "./topic.js";
import { NewTopic } from "./topic-forms.js";

/** @param {Faults} faults */
function health({ offline, underMinIsr, underReplicated }) {
  if (offline) return badge(`${offline} offline`, "bad");
  if (underMinIsr) return badge(`${underMinIsr} below minimum`, "bad");
  return underReplicated ? badge(`${underReplicated} out of sync`, "warn") : badge("In sync", "good");
}

/** @type {import("../parts/table.js").Column<TopicRow>[]} */
const COLUMNS = [
  {
    title: "Name",
    look: "wide",
    sort: "name",
    cell: (topic) => html`<div class="marked">${named("topics", topic.name)}${topicMarks(topic)}</div>`,
  },
  { title: "Partitions", look: "number", sort: "-partitions", cell: (topic) => count(topic.partitions) },
  { title: "Replicas", look: "number", cell: (topic) => topic.replicas },
  {
    title: "Records, estimated",
    look: "number",
    sort: "-records",
    help: ESTIMATE,
    cell: (topic) => count(topic.records),
  },
  {
    title: "Size",
    look: "number",
    sort: "-bytes",
    help: "Of all replicas, on the brokers' disks",
    cell: (topic) => bytes(topic.bytes),
  },
  { title: "Produced", look: "number", sort: "-rate", cell: (topic) => rate(topic.rate) },
  { title: "Health", sort: "-health", cell: (topic) => health(topic.faults) },
];

function TopicList() {
  const answer = useAnswer("GET topics", listParams(), 10);
  const [dialog, opener] = useDialog();
  const creates = useSession().can("edit-topics");
  const empty = html`<${Empty} icon="layers" title="No topics to show"
    >${creates ? "Create one, or let a producer do so." : "There is none that your roles and the ACLs let you see."}<//
  >`;
  return html`<${Heading} title="Topics" marks=${answer.data && badge(count(answer.data.total))}
      >${creates && button("New topic", "plus", opener(NewTopic, {}), "primary")}<//
    >
    <div class="toolbar"><${Search} label="Search topics" /><${Switch} name="internal" label="Internal topics" /></div>
    <${Card}>${loaded(answer, (listing) => paged(listing, COLUMNS, empty))}<//>
    ${dialog}`;
}

export function Topics() {
  return param("name") ? html`<${TopicPage} name=${param("name")} />` : html`<${TopicList} />`;
}
