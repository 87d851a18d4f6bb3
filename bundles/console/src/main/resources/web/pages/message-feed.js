import { useEffect, useRef, useState } from "preact/hooks";
import { ask, Problem } from "../core/api.js";

const FOLLOW_MILLIS = 1500;
const MOST_FOLLOWED = 200;

/**
 * @typedef {object} Feed
 * @property {Message[]} messages
 * @property {number} scanned
 * @property {boolean} busy
 * @property {Found} [last] the answer that the next page goes on from
 * @property {boolean} [skipped] whether more have come than following could show
 * @property {Problem} [problem]
 */

/**
 * The messages that a search has found so far. While it follows, new ones come in at the top.
 *
 * @param {string} name @param {Record<string, string>} search @param {boolean} follows
 */
export function useFeed(name, search, follows) {
  const [feed, setFeed] = useState(/** @type {Feed} */ ({ messages: [], scanned: 0, busy: true }));
  const [round, setRound] = useState(0);
  const run = useRef(0);

  /** @param {object} more @param {(before: Feed, found: Found) => Feed} merge */
  const load = async (more, merge) => {
    const mine = run.current;
    try {
      const found = await ask("POST messages", { name }, { ...search, ...more });
      if (mine === run.current) setFeed((before) => merge(before, found));
      return found;
    } catch (failure) {
      if (mine === run.current) setFeed((before) => ({ ...before, busy: false, problem: Problem.of(failure) }));
      return undefined;
    }
  };

  /** @param {Feed} before @param {Found} found @returns {Feed} */
  const append = (before, found) => ({
    messages: [...before.messages, ...found.messages],
    scanned: before.scanned + found.scanned,
    busy: false,
    // A partition that has no leader at present keeps its place.
    last: { ...found, cursor: { ...before.last?.cursor, ...found.cursor } },
  });

  /** @param {Feed} before @param {Found} found @returns {Feed} */
  const prepend = (before, found) => ({
    ...before,
    problem: undefined,
    messages: [...found.messages, ...before.messages].slice(0, MOST_FOLLOWED),
    scanned: before.scanned + found.scanned,
    skipped: before.skipped || found.more,
  });

  useEffect(() => {
    const mine = run.current;
    setFeed({ messages: [], scanned: 0, busy: true });
    (async () => {
      let ends = (await load({}, append))?.ends;
      while (follows && ends) {
        await new Promise((resolve) => setTimeout(resolve, FOLLOW_MILLIS));
        if (mine !== run.current) return;
        if (!document.hidden) ends = { ...ends, ...(await load({ after: ends }, prepend))?.ends };
      }
    })();
    return () => {
      run.current++;
    };
  }, [name, JSON.stringify(search), follows, round]);

  const again = () => setRound((last) => last + 1);
  useEffect(() => {
    addEventListener("corvid:changed", again);
    return () => removeEventListener("corvid:changed", again);
  }, []);

  const more = () => {
    setFeed((before) => ({ ...before, busy: true }));
    load({ cursor: feed.last?.cursor }, append);
  };
  return { ...feed, more };
}
