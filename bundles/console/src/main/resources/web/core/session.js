import { createContext } from "preact";
import { useContext } from "preact/hooks";

export const SessionContext = createContext(
  /** @type {Session} */ ({ user: "", roles: [], hasPassword: false, rights: {}, cluster: "", features: [] }),
);

/** @param {string} pattern @param {string} name */
function matches(pattern, name) {
  const parts = pattern.split("*").map((part) => part.replace(/[^\w]/g, "\\$&"));
  return new RegExp(`^${parts.join(".*")}$`, "s").test(name);
}

/** What the user may do, so that a page offers no more. The server decides all the same. */
export function useSession() {
  const session = useContext(SessionContext);
  return {
    ...session,
    /** With no name, for any name. @param {Right} right @param {string} [name] */
    can: (right, name) => (session.rights[right] ?? []).some((pattern) => name === undefined || matches(pattern, name)),
    /** @param {Right} right */
    canEverywhere: (right) => (session.rights[right] ?? []).includes("*"),
  };
}
