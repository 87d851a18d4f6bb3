import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Problem } from "../core/api.js";
import { html } from "../core/view.js";
import { Notice } from "./basics.js";

/** @typedef {{text: string, tone: Tone}} Toast */

/** @param {string} text @param {Tone} [tone] */
export function toast(text, tone = "good") {
  dispatchEvent(new CustomEvent("corvid:toast", { detail: { text, tone } }));
}

/** Runs an action that has no form, and tells how it ended. @param {() => Promise<unknown>} action @param {string} [done] */
export async function attempt(action, done) {
  try {
    await action();
    if (done) toast(done);
  } catch (failure) {
    toast(Problem.of(failure).message, "bad");
  }
}

export function Toasts() {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const [shown, setShown] = useState(/** @type {Toast[]} */ ([]));
  useEffect(() => {
    /** @param {Event} event */
    const add = (event) => {
      const next = /** @type {CustomEvent<Toast>} */ (event).detail;
      setShown((all) => [...all, next]);
      setTimeout(() => setShown((all) => all.filter((each) => each !== next)), next.tone === "bad" ? 12_000 : 4000);
    };
    addEventListener("corvid:toast", add);
    return () => removeEventListener("corvid:toast", add);
  }, []);
  // Shown anew, it comes to lie above a dialog that has opened since.
  useLayoutEffect(() => {
    element.current?.togglePopover(false);
    element.current?.togglePopover(shown.length > 0);
  }, [shown]);
  return html`<div ref=${element} class="toasts" popover="manual" aria-live="polite">
    ${shown.map(({ text, tone }) => html`<${Notice} tone=${tone}>${text}<//>`)}
  </div>`;
}
