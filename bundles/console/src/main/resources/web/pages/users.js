import { change, useAnswer } from "../core/api.js";
import { words } from "../core/format.js";
import { useSession } from "../core/session.js";
import { html } from "../core/view.js";
import { badge, button, Card, Notice } from "../parts/basics.js";
import { FormDialog, useDialog } from "../parts/dialog.js";
import { Field, Search } from "../parts/fields.js";
import { loaded } from "../parts/states.js";
import { listParams, paged } from "../parts/table.js";

/** @type {[role: string, meaning: string][]} */
const ROLES = [
  ["viewer", "Sees what exists, and no message"],
  ["developer", "Reads and produces, edits topics, resets offsets"],
  ["operator", "Edits and deletes, steers connectors, sets quotas"],
  ["auditor", "Reads the audit, and who may do what"],
  ["administrator", "Everything, and changes who may"],
];

/** The patterns of all of a user's grants of one role, or nothing if they lack it. @param {string[]} roles @param {string} role */
function patternsOf(roles, role) {
  const held = roles.filter((each) => each.split(":")[0] === role);
  if (!held.length) return undefined;
  return held.includes(role) ? "" : held.map((each) => each.slice(role.length + 1)).join(",");
}

/** @param {{user?: User, onClose: () => void}} props */
function SaveUser({ user, onClose }) {
  /** @param {Record<string, string>} values */
  const save = async (values) => {
    const name = user?.name ?? values.name;
    const roles = ROLES.filter(([role]) => values[role]).map(([role]) =>
      values[`${role}-names`]?.trim() ? `${role}:${values[`${role}-names`]}` : role,
    );
    await change("POST user", { name }, { roles, password: values.password, isNew: !user });
    return `Saved ${name}.`;
  };
  return html`<${FormDialog}
    title=${user?.name ?? "New user"}
    look="broad"
    verb="Save"
    onSubmit=${save}
    onClose=${onClose}
  >
    <div class="row">
      ${!user && html`<${Field} label="Name" name="name" hint="As the cluster names them, without User:" required />`}
      <${Field}
        label=${user?.hasPassword ? "New password" : "Password"}
        name="password"
        type="password"
        autocomplete="new-password"
        minlength="8"
        hint=${user?.hasPassword ? "Leave it empty to keep theirs." : "None for a certificate or Kerberos."}
      />
    </div>
    ${ROLES.map(([role, meaning]) => {
      const patterns = patternsOf(user?.roles ?? [], role);
      return html`<div class="row role">
        <label class="switch"
          ><input type="checkbox" name=${role} defaultChecked=${patterns !== undefined} /><span
            >${words(role)}<small>${meaning}</small></span
          ></label
        >
        <input
          name="${role}-names"
          aria-label="Names of the role ${role}"
          defaultValue=${patterns ?? ""}
          placeholder="All names, or team-*, shared"
        />
      </div>`;
    })}
  <//>`;
}

/** @param {{name: string, onClose: () => void}} props */
function RemoveUser({ name, onClose }) {
  /** @param {Record<string, string>} values */
  const remove = (values) => change("DELETE user", { name }, values).then(() => `Removed ${name}.`);
  return html`<${FormDialog}
    title="Remove the user"
    verb="Remove"
    confirm=${name}
    onSubmit=${remove}
    onClose=${onClose}
  >
    <${Notice}
      >Their sessions end, and their password no longer opens the registry or Connect either. Their ACLs stay.<//
    >
  <//>`;
}

export function Users() {
  const session = useSession();
  const administers = session.canEverywhere("administer");
  const [dialog, opener] = useDialog();
  /** @param {User} user */
  const actions = (user) =>
    user.name === session.user
      ? html`<span class="faint">You</span>`
      : administers &&
        html`<div class="actions">
          <button class="small" onClick=${opener(SaveUser, { user })}>Edit</button
          ><button class="small" onClick=${opener(RemoveUser, { name: user.name })}>Remove</button>
        </div>`;
  return html`<div class="toolbar">
      <${Search} label="Search users" /><span
        class="grow"
      />${administers && button("New user", "plus", opener(SaveUser, {}), "primary")}
    </div>
    <${Card}
      >${loaded(useAnswer("GET users", listParams()), (listing) =>
        paged(listing, [
          {
            title: "Name",
            look: "half",
            cell: (user) => html`<strong class="name" title=${user.name}>${user.name}</strong>`,
          },
          { title: "Logs in with", cell: (user) => (user.hasPassword ? "A password" : "A certificate or Kerberos") },
          {
            title: "Roles",
            look: "half",
            cell: (user) =>
              html`<div class="marked">
                ${user.roles.map((role) => badge(role, "accent", role))}${!user.roles.length && html`<span class="faint">None</span>`}
              </div>`,
          },
          { title: "", look: "number", cell: actions },
        ]),
      )}<//
    >
    ${dialog}`;
}
