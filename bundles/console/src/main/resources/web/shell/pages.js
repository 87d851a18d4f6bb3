import { Access } from "../pages/access.js";
import { Archives } from "../pages/archives.js";
import { Audit } from "../pages/audit.js";
import { Bundles } from "../pages/bundles.js";
import { Connectors } from "../pages/connectors.js";
import { Groups } from "../pages/groups.js";
import { Mirrors } from "../pages/mirrors.js";
import { Overview } from "../pages/overview.js";
import { Schemas } from "../pages/schemas.js";
import { Topics } from "../pages/topics.js";

/**
 * @typedef {object} Page
 * @property {string} path
 * @property {string} title
 * @property {string} icon
 * @property {string} key pressed after g
 * @property {() => Markup} view
 * @property {Right} right
 * @property {boolean} [everywhere] whether a role that is limited to names is not enough
 * @property {string} [section] the heading before it
 */

/** @type {Page[]} */
export const PAGES = [
  { path: "", title: "Overview", icon: "activity", key: "o", view: Overview, right: "view" },
  { path: "topics", title: "Topics", icon: "layers", key: "t", view: Topics, right: "view", section: "Data" },
  { path: "groups", title: "Groups", icon: "users", key: "g", view: Groups, right: "view" },
  { path: "schemas", title: "Schemas", icon: "file-text", key: "s", view: Schemas, right: "view" },
  {
    path: "connectors",
    title: "Connectors",
    icon: "shuffle",
    key: "c",
    view: Connectors,
    right: "view",
    section: "Movement",
  },
  { path: "mirrors", title: "Mirrors", icon: "copy", key: "m", view: Mirrors, right: "view", everywhere: true },
  { path: "archives", title: "Archives", icon: "archive", key: "r", view: Archives, right: "view", everywhere: true },
  {
    path: "access",
    title: "Access",
    icon: "shield",
    key: "a",
    view: Access,
    right: "inspect",
    everywhere: true,
    section: "Control",
  },
  { path: "audit", title: "Audit", icon: "list", key: "u", view: Audit, right: "audit", section: "Control" },
  { path: "bundles", title: "Bundles", icon: "package", key: "b", view: Bundles, right: "inspect", everywhere: true },
];

/** @param {ReturnType<typeof import("../core/session.js").useSession>} session */
export function pagesOf(session) {
  return PAGES.filter((page) => (page.everywhere ? session.canEverywhere(page.right) : session.can(page.right)));
}
