import { change, useAnswer } from "../core/api.js";
import { words } from "../core/format.js";
import { useSession } from "../core/session.js";
import { html } from "../core/view.js";
import { badge, button, Card, Notice, state } from "../parts/basics.js";
import { FormDialog, useDialog } from "../parts/dialog.js";
import { Field, Search } from "../parts/fields.js";
import { Empty, loaded } from "../parts/states.js";
import { listParams, paged } from "../parts/table.js";

/** @param {string} constants @returns {[string, string][]} */
export function choicesOf(constants) {
  return constants.split(" ").map((constant) => [constant, words(constant)]);
}

export const OPERATIONS =
  "READ WRITE CREATE DELETE ALTER DESCRIBE DESCRIBE_CONFIGS ALTER_CONFIGS IDEMPOTENT_WRITE CLUSTER_ACTION CREATE_TOKENS DESCRIBE_TOKENS";
export const TYPES = "TOPIC GROUP CLUSTER TRANSACTIONAL_ID DELEGATION_TOKEN USER";

/** @param {{onClose: () => void}} props */
function NewAcl({ onClose }) {
  /** @param {Record<string, string>} values */
  const create = ({ principal = "", resource = "", ...rest }) =>
    change("POST acl", {}, { ...rest, principal: principal.trim(), resource: resource.trim() }).then(
      () => "The ACL is in force.",
    );
  return html`<${FormDialog} title="New ACL" verb="Create" onSubmit=${create} onClose=${onClose}>
    <${Field} label="Principal" name="principal" placeholder="User:alice" required />
    <div class="row">
      <${Field} label="Effect" name="effect" choices=${choicesOf("ALLOW DENY")} />
      <${Field} label="Operation" name="operation" choices=${choicesOf(`${OPERATIONS} ALL`)} />
    </div>
    <div class="row">
      <${Field} label="Type" name="type" choices=${choicesOf(TYPES)} />
      <${Field}
        label="Matching"
        name="prefix"
        choices=${[
          ["false", "That name"],
          ["true", "Names that start so"],
        ]}
      />
    </div>
    <div class="row">
      <${Field} label="Resource" name="resource" hint="* is all. The cluster needs none." />
      <${Field} label="From the address" name="host" placeholder="Any" />
    </div>
    <${Notice} tone="plain"
      >Where everyone may use what has no ACL, a resource's first one shuts all others out, you too.<//
    >
  <//>`;
}

/** @param {{acl: Acl, onClose: () => void}} props */
function DeleteAcl({ acl, onClose }) {
  /** @param {Record<string, string>} values */
  const remove = ({ confirm }) => change("DELETE acl", {}, { ...acl, confirm }).then(() => "The ACL is gone.");
  return html`<${FormDialog}
    title="Delete the ACL"
    verb="Delete"
    confirm=${acl.resource}
    onSubmit=${remove}
    onClose=${onClose}
  >
    <p>
      ${acl.principal} is then no longer ${acl.effect === "ALLOW" ? "allowed" : "denied"}
      ${words(acl.operation).toLowerCase()} on this ${words(acl.type).toLowerCase()} by it.
    </p>
  <//>`;
}

export function Acls() {
  const administers = useSession().canEverywhere("administer");
  const [dialog, opener] = useDialog();
  return html`<div class="toolbar">
      <${Search} label="Search principals and resources" /><span
        class="grow"
      />${administers && button("New ACL", "plus", opener(NewAcl, {}), "primary")}
    </div>
    <${Card}
      >${loaded(useAnswer("GET acls", listParams()), (listing) =>
        paged(
          listing,
          [
            {
              title: "Principal",
              look: "half",
              cell: (acl) => html`<strong class="name" title=${acl.principal}>${acl.principal}</strong>`,
            },
            { title: "Effect", cell: (acl) => state(acl.effect) },
            { title: "Operation", cell: (acl) => words(acl.operation) },
            { title: "Type", cell: (acl) => words(acl.type) },
            {
              title: "Resource",
              look: "half",
              cell: (acl) =>
                html`<div class="marked">
                  <code class="name">${acl.resource}</code>${acl.prefix && badge("Prefix")}
                </div>`,
            },
            { title: "From", cell: (acl) => (acl.host === "*" ? html`<span class="faint">Anywhere</span>` : acl.host) },
            {
              title: "",
              look: "number",
              cell: (acl) =>
                administers && html`<button class="small" onClick=${opener(DeleteAcl, { acl })}>Delete</button>`,
            },
          ],
          html`<${Empty} icon="shield" title="There are no ACLs"
            >With allow.everyone.if.no.acl.found, as on a default node, everyone may then do everything.<//
          >`,
        ),
      )}<//
    >
    ${dialog}`;
}
