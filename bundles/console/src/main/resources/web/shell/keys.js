import { useEffect } from "preact/hooks";
import { go, link } from "../core/address.js";

/** @type {[string, string][]} */
export const KEYS = [
  ["Ctrl K", "Go to a topic, a group or a page"],
  ["/", "Search on this page"],
  ["j", "Next row"],
  ["k", "Previous row"],
  ["Enter", "Open the row"],
  ["Esc", "Close a dialog, or leave a field"],
  ["?", "This list"],
];

/** @param {number} step */
function moveAmongRows(step) {
  const rows = [...document.querySelectorAll("main tbody tr")].flatMap((row) => row.querySelector("a") ?? []);
  const index = rows.findIndex((row) => row.matches(":focus"));
  rows[Math.max(0, Math.min(rows.length - 1, index + step))]?.focus();
}

/** @param {import("./pages.js").Page[]} pages @param {(dialog: string) => void} open */
export function useKeys(pages, open) {
  useEffect(() => {
    let previous = "";
    /** @type {Record<string, () => void>} */
    const actions = {
      "/": () => /** @type {HTMLElement | null} */ (document.querySelector("main input[type=search]"))?.focus(),
      "?": () => open("keys"),
      j: () => moveAmongRows(1),
      k: () => moveAmongRows(-1),
    };
    /** @param {KeyboardEvent} event */
    const pressed = (event) => {
      const field =
        event.target instanceof HTMLElement && event.target.matches("input, textarea, select") ? event.target : null;
      const modified = event.ctrlKey || event.metaKey || event.altKey;
      if (document.querySelector("dialog[open]")) return;
      const page = previous === "g" ? pages.find((each) => each.key === event.key) : undefined;
      previous = field || modified || page ? "" : event.key;
      const plain = page ? () => go(link(page.path)) : actions[event.key];
      const action = modified
        ? event.key === "k" && (() => open("palette"))
        : field
          ? event.key === "Escape" && (() => field.blur())
          : plain;
      if (action) {
        event.preventDefault();
        action();
      }
    };
    addEventListener("keydown", pressed);
    return () => removeEventListener("keydown", pressed);
  }, [pages.length]);
}
