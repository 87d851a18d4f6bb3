import { go, link } from "../core/address.js";
import { change, useAnswer } from "../core/api.js";
import { count, duration } from "../core/format.js";
import { useSession } from "../core/session.js";
import { html } from "../core/view.js";
import { button, Card, Figures, Heading, named, Notice, state } from "../parts/basics.js";
import { FormDialog, useDialog } from "../parts/dialog.js";
import { loaded } from "../parts/states.js";
import { paged, pageOf, table } from "../parts/table.js";
import { Reset } from "./reset.js";

/** @param {{name: string, onClose: () => void}} props */
function DeleteGroup({ name, onClose }) {
  /** @param {Record<string, string>} values */
  const remove = async (values) => {
    await change("DELETE group", { name }, values);
    go(link("groups"));
    return `Deleted ${name}.`;
  };
  return html`<${FormDialog}
    title="Delete the group"
    verb="Delete"
    confirm=${name}
    onSubmit=${remove}
    onClose=${onClose}
  >
    <${Notice} tone="bad">Its offsets go, for good. Its consumers would start where their auto.offset.reset says.<//>
  <//>`;
}

/** @param {Group} group */
function content({ type, coordinator, members, positions }) {
  const ages = positions.flatMap(({ ageMillis }) => ageMillis ?? []);
  return html`<${Figures}
      items=${[
        ["Members", count(members.length)],
        ["Lag", count(positions.reduce((sum, { lag }) => sum + (lag ?? 0), 0))],
        ["Oldest unread", ages.length ? duration(Math.max(...ages)) : "–"],
        ["Protocol", type],
        ["Coordinator", `Broker ${coordinator}`],
      ]}
    />
    <${Card} title="Partitions"
      >${paged(
        pageOf(positions),
        [
          { title: "Topic", look: "half", cell: (each) => named("topics", each.topic) },
          { title: "Partition", look: "number", cell: (each) => each.partition },
          {
            title: "Committed",
            look: "number",
            cell: (each) => (each.offset === null ? html`<span class="faint">Nothing yet</span>` : count(each.offset)),
          },
          { title: "Next offset", look: "number", cell: (each) => count(each.end) },
          {
            title: "Lag",
            look: "number",
            cell: (each) => (each.lag ? html`<strong>${count(each.lag)}</strong>` : count(each.lag)),
          },
          {
            title: "Oldest unread",
            look: "number",
            cell: (each) => (each.ageMillis === null ? "–" : duration(each.ageMillis)),
          },
          {
            title: "Read by",
            look: "half",
            cell: (each) => html`<span class="name faint">${each.client ?? "–"}</span>`,
          },
        ],
        html`<p class="nothing">It has no offset in any topic that you may see.</p>`,
      )}<//
    >
    <${Card} title="Members"
      >${table(
        members,
        [
          { title: "Client", look: "half", cell: (member) => html`<span class="name">${member.client}</span>` },
          { title: "Address", cell: (member) => member.host },
          { title: "Partitions", look: "number", cell: (member) => count(member.partitions) },
          { title: "Member id", look: "half", cell: (member) => html`<code class="name faint">${member.id}</code>` },
        ],
        html`<p class="nothing">No consumer is running.</p>`,
      )}<//
    >`;
}

/** @param {{name: string}} props */
export function GroupPage({ name }) {
  const answer = useAnswer("GET group", { name }, 5);
  const { can } = useSession();
  const [dialog, opener] = useDialog();
  const group = answer.data;
  return html`<${Heading} title=${name} parent=${["groups", "Groups"]} marks=${group && state(group.state)}>
      ${
        group &&
        !group.internal && [
          can("reset-offsets", name) && button("Reset offsets", "rewind", opener(Reset, { group })),
          can("delete", name) && button("Delete", "trash-2", opener(DeleteGroup, { name }), "warning"),
        ]
      }
    <//>
    ${loaded(answer, content)}${dialog}`;
}
