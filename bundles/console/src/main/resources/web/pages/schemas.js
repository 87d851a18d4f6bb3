import { param } from "../core/address.js";
import { useAnswer } from "../core/api.js";
import { count, counted } from "../core/format.js";
import { useSession } from "../core/session.js";
import { html } from "../core/view.js";
import { badge, Card, Heading, named } from "../parts/basics.js";
import { Search } from "../parts/fields.js";
import { Empty, loaded, NotInstalled } from "../parts/states.js";
import { listParams, paged } from "../parts/table.js";
import { schemaType, SubjectPage } from "./schema.js";

function SubjectList() {
  const answer = useAnswer("GET schemas", listParams());
  return html`<${Heading} title="Schemas" marks=${answer.data && badge(count(answer.data.total))} />
    <div class="toolbar"><${Search} label="Search subjects" /></div>
    <${Card}
      >${loaded(answer, (listing) =>
        paged(
          listing,
          [
            {
              title: "Subject",
              look: "wide",
              cell: (row) =>
                html`<div class="marked">
                  ${named("schemas", row.name)}${row.proposals > 0 && badge(counted(row.proposals, "proposal"), "warn")}
                </div>`,
            },
            { title: "Type", cell: (row) => schemaType(row.type) },
            { title: "Latest version", look: "number", cell: (row) => row.version || "–" },
            { title: "Id", look: "number", cell: (row) => row.id || "–" },
          ],
          html`<${Empty} icon="file-text" title="No schemas to show"
            >A serializer registers one, as does <code>corvid schema register</code>.<//
          >`,
        ),
      )}<//
    >`;
}

export function Schemas() {
  if (!useSession().features.includes("registry")) {
    return html`<${Heading} title="Schemas" /><${Card}
        ><${NotInstalled} feature="registry" icon="file-text" title="This node has no schema registry"
      /><//>`;
  }
  return param("name") ? html`<${SubjectPage} name=${param("name")} />` : html`<${SubjectList} />`;
}
