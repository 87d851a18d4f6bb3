import { param } from "../core/address.js";
import { useAnswer } from "../core/api.js";
import { count, rate } from "../core/format.js";
import { html } from "../core/view.js";
import { badge, Card, Heading, named, state } from "../parts/basics.js";
import { Search, Switch } from "../parts/fields.js";
import { Empty, loaded } from "../parts/states.js";
import { listParams, paged } from "../parts/table.js";
import { GroupPage } from "./group.js";

/** @param {GroupRow} group */
function topicsOf({ topics, topicCount }) {
  return html`<span class="name faint"
    >${topics.join(", ")}${topicCount > topics.length && ` and ${topicCount - topics.length} more`}</span
  >`;
}

/** @type {import("../parts/table.js").Column<GroupRow>[]} */
const COLUMNS = [
  { title: "Name", look: "half", sort: "name", cell: (group) => named("groups", group.name) },
  { title: "State", sort: "state", cell: (group) => state(group.state) },
  { title: "Protocol", cell: (group) => group.type },
  { title: "Topics", look: "half", cell: topicsOf },
  { title: "Consumed", look: "number", sort: "-rate", cell: (group) => rate(group.rate) },
  { title: "Lag", look: "number", sort: "-lag", cell: (group) => count(group.lag) },
];

function GroupList() {
  const answer = useAnswer("GET groups", listParams(), 10);
  const empty = html`<${Empty} icon="users" title="No groups to show"
    >A group shows here once a consumer has joined it, if you may see it.<//
  >`;
  return html`<${Heading} title="Groups" marks=${answer.data && badge(count(answer.data.total))} />
    <div class="toolbar"><${Search} label="Search groups" /><${Switch} name="internal" label="Internal groups" /></div>
    <${Card}>${loaded(answer, (listing) => paged(listing, COLUMNS, empty))}<//>`;
}

export function Groups() {
  return param("name") ? html`<${GroupPage} name=${param("name")} />` : html`<${GroupList} />`;
}
