import { useEffect, useState } from "preact/hooks";

const RETRIES = 8;
const RETRY_MILLIS = 400;

/** A request that was refused or got no answer. Its message is for the user. */
export class Problem extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }

  /** @param {unknown} failure */
  static of(failure) {
    return failure instanceof Problem ? failure : new Problem(0, String(failure));
  }
}

/** @param {Params} params */
export function query(params) {
  const given = Object.entries(params).filter(
    ([, value]) => value !== undefined && value !== null && value !== "" && value !== false,
  );
  return given.length ? `?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}` : "";
}

/** @param {string} route such as "GET topics" @param {Params} params @param {unknown} body */
async function send(route, params, body) {
  const [method, path] = route.split(" ");
  for (let tries = 1; ; tries++) {
    const response = await fetch(`/console/api/${path}${query(params)}`, {
      method,
      headers: { "x-corvid-console": "1", "content-type": "application/json" },
      body: body === undefined ? undefined : JSON.stringify(body),
    }).catch(() => {
      throw new Problem(0, "The node does not answer. Check that it runs, and the network.");
    });
    if (response.ok) return response;
    const own = response.headers.get("content-type") === "application/json";
    // While its bundle is replaced the console has no route, and so has done nothing.
    if (!own && response.status === 404 && tries < RETRIES) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLIS));
      continue;
    }
    if (own && response.status === 401) dispatchEvent(new Event("corvid:logged-out"));
    throw new Problem(response.status, own ? (await response.json()).error : (await response.text()).slice(0, 300));
  }
}

/**
 * @template {keyof Answers} R
 * @param {R} route @param {Params} [params] @param {unknown} [body]
 * @returns {Promise<Answers[R]>}
 */
export async function ask(route, params = {}, body = undefined) {
  return (await send(route, params, body)).json();
}

/** Makes a change, after which every part of the page loads again. @param {string} route @param {Params} [params] @param {unknown} [body] */
export async function change(route, params = {}, body = {}) {
  await send(route, params, body);
  refresh();
}

export function refresh() {
  dispatchEvent(new Event("corvid:changed"));
}

/** @param {string} route @param {Params} params @param {string} fileName */
export async function download(route, params, fileName) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(await (await send(route, params, undefined)).blob());
  anchor.download = fileName;
  anchor.click();
  URL.revokeObjectURL(anchor.href);
}

/**
 * Loads, and again after each change. The last answer stays while the next is on its way, marked as pending if that
 * is for other parameters.
 *
 * @template {keyof Answers} R
 * @param {R} route @param {Params} [params]
 * @param {number} [seconds] how often to load it again while the page is in sight
 * @returns {{data?: Answers[R], problem?: Problem, pending: boolean}}
 */
export function useAnswer(route, params = {}, seconds = 0) {
  const [state, setState] = useState(/** @type {{data?: Answers[R], problem?: Problem, asked?: string}} */ ({}));
  const asked = route + query(params);
  useEffect(() => {
    let timer = 0;
    let newest = 0;
    /** @param {typeof state} next */
    const show = (next) => {
      // An outage leaves the figures in place, and a refusal does not.
      const passing = next.problem && (next.problem.status === 0 || next.problem.status >= 500);
      setState((last) => (passing && last.asked === asked ? { ...last, ...next } : { ...next, asked }));
      if (seconds) timer = setTimeout(poll, seconds * 1000);
    };
    const load = async () => {
      clearTimeout(timer);
      const turn = ++newest;
      const next = await ask(route, params).then(
        (data) => ({ data }),
        (failure) => ({ problem: Problem.of(failure) }),
      );
      if (turn === newest) show(next);
    };
    const poll = () => {
      if (document.hidden) timer = setTimeout(poll, 1000);
      else load();
    };
    load();
    addEventListener("corvid:changed", load);
    return () => {
      newest = -1;
      clearTimeout(timer);
      removeEventListener("corvid:changed", load);
    };
  }, [asked, seconds]);
  return { ...state, pending: state.asked !== asked };
}
