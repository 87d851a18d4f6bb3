import { param } from "../core/address.js";
import { html } from "../core/view.js";
import { Heading, Tabs } from "../parts/basics.js";
import { Acls } from "./acls.js";
import { Explain } from "./explain.js";
import { Policies } from "./policies.js";
import { Quotas } from "./quotas.js";
import { Users } from "./users.js";

/** @type {[key: string, label: string, view: () => Markup][]} */
const TABS = [
  ["acls", "ACLs", Acls],
  ["policies", "Policies", Policies],
  ["quotas", "Quotas", Quotas],
  ["explain", "Why may they?", Explain],
  ["users", "Console users", Users],
];

export function Access() {
  const [current, , view] = TABS.find(([key]) => key === param("tab")) ?? ["acls", "", Acls];
  return html`<${Heading} title="Access" /><${Tabs} tabs=${TABS} current=${current} /><${view} />`;
}
