// Keeps Python's copy of a dataset's checks equal to the browser's store. Streamlit runs it from a string.

/** @import * as Store from "../../pictures/checks/store.js" */

/**
 * @typedef {object} Envelope What `component.py` sends after every run.
 * @property {string} base
 * @property {string} digest
 * @property {[string, string][]} heard The checks that Python has.
 * @property {boolean} isSaved
 * @property {{serial: number, digest: string, added: [string, string][] | null}[]} orders Null clears the checks.
 */

/** @typedef {{data: Envelope, parentElement: HTMLElement, setStateValue: (name: string, value: unknown) => void}} Component */

const PAUSE_MS = 1200;

/** It is kept on the window, which outlives this module. */
const tab = /** @type {Window & {beliefChecks?: {done: number, timer: number, stop?: () => void}}} */ (window);

/** @param {Component} component */
export default async function ({ data, parentElement: host, setStateValue }) {
  const loadedFrom = performance.getEntriesByType("navigation")[0]?.name ?? location.href;
  /** @type {typeof Store} */
  const store = await import(new URL(`${data.base}checks/store.js`, loadedFrom).href);
  tab.beliefChecks ??= { done: 0, timer: 0 };
  const state = tab.beliefChecks;
  const { digest } = data;
  state.stop?.();
  for (const order of data.orders.filter(({ serial }) => serial > state.done)) {
    store.setChecks(order.digest, new Map(order.added && [...order.added, ...store.checksOf(order.digest)]));
    state.done = order.serial;
  }

  /** @param {number} pause */
  function reportAfter(pause) {
    const [checks, isSaved] = [[...store.checksOf(digest)], store.isSaved(digest)];
    const isHeard =
      !data.orders.length && JSON.stringify([checks, isSaved]) === JSON.stringify([data.heard, data.isSaved]);
    host.toggleAttribute("data-undrawn", !isHeard); // downloads wait for it
    clearTimeout(state.timer);
    state.timer = 0;
    if (isHeard) return;
    state.timer = window.setTimeout(() => {
      state.timer = 0;
      if (host.isConnected) setStateValue("report", { digest, checks, isSaved, done: state.done, at: Date.now() });
    }, pause);
  }
  state.stop = store.onChecks(() => reportAfter(PAUSE_MS));
  reportAfter(state.timer ? PAUSE_MS : 0);
}
