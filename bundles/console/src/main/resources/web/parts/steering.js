import { change } from "../core/api.js";
import { html } from "../core/view.js";
import { button } from "./basics.js";
import { attempt } from "./toasts.js";

/** The buttons of a connector, a mirror or an archive. @param {{kind: string, name: string, paused: boolean}} props */
export function Steering({ kind, name, paused }) {
  /** @param {string} verb @param {string} done */
  const steer = (verb, done) => () => attempt(() => change(`POST ${kind}/${verb}`, { name }), `${name} ${done}.`);
  return html`${paused ? button("Resume", "play", steer("resume", "goes on")) : button("Pause", "pause", steer("pause", "pauses"))}
  ${button("Restart", "rotate-cw", steer("restart", "restarts"))}`;
}
