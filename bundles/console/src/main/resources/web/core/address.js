// All that a page shows is in its address, so any of them can be shared.
import { useLayoutEffect, useState } from "preact/hooks";
import { query, refresh } from "./api.js";

export function currentPage() {
  return location.pathname.split("/")[2] ?? "";
}

/** @param {string} name */
export function param(name) {
  return new URLSearchParams(location.search).get(name) ?? "";
}

/** @param {string} page @param {Params} [params] */
export function link(page, params = {}) {
  return `/console/${page}${query(params)}`;
}

/** The present address with these parameters changed. @param {Params} params */
export function linkWith(params) {
  return link(currentPage(), { ...Object.fromEntries(new URLSearchParams(location.search)), ...params });
}

/** @param {string} address @param {boolean} [replace] */
export function go(address, replace = false) {
  if (!replace) visits++;
  history[replace ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new Event("popstate"));
}

/** @param {Params} params */
export function setParams(params) {
  go(linkWith(params), true);
}

/** Sets the parameters, and loads also if they are as they were. @param {Params} params */
export function askAgain(params) {
  const before = location.href;
  setParams(params);
  if (location.href === before) refresh();
}

let visits = 0;

/** Changes with each link that is followed and each step in the history. It is the key of a form that the address fills. */
export function visit() {
  return visits;
}

/** @param {MouseEvent} event */
function follow(event) {
  const anchor = event.target instanceof Element ? event.target.closest("a") : null;
  const plain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || event.defaultPrevented);
  if (anchor?.getAttribute("href")?.startsWith("/console/") && plain) {
    event.preventDefault();
    go(anchor.href);
  }
}

/** Draws the component again whenever the address changes. */
export function useAddress() {
  const [, setPlace] = useState("");
  useLayoutEffect(() => {
    /** @param {Event} event */
    const changed = (event) => {
      if (event.isTrusted) visits++;
      setPlace(`${visits} ${location.href}`);
    };
    addEventListener("popstate", changed);
    addEventListener("click", follow);
    return () => {
      removeEventListener("popstate", changed);
      removeEventListener("click", follow);
    };
  }, []);
}
