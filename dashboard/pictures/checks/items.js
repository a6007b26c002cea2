// The queue of a crowd's items that have no features, the least sure first.
import { rowCard } from "../rows/card.js";
import { rowStrip } from "../rows/strip.js";
import { fill } from "../shared/dom.js";
import { clamp, range } from "../shared/numbers.js";
import { checkPanel } from "./panel.js";
import { checksOf, onChecks } from "./store.js";

/** @import { Bulk } from "../rows/types.js" */

/** @param {HTMLElement} root */
export default function (root) {
  /** @type {Bulk} */
  let bulk;
  /** @type {number[]} */
  let listed = [];
  let [digest, row, listsChecked] = ["", 0, false];

  const strip = rowStrip({ choose, step, dropLasso() {} });
  const card = rowCard(choose);
  const current = () => ({ bulk, digest, row, listed, queue: range(bulk.ids.length) });
  const panel = checkPanel(root, current, { choose, listChecked });
  root.classList.add("rows");
  fill(root, strip.element, card.element, panel.element);
  root.addEventListener("keydown", ({ key, target }) => {
    if (/^Arrow(Left|Right)$/.test(key) && !(target instanceof HTMLInputElement)) step(key === "ArrowLeft" ? -1 : 1);
  });
  onChecks(() => root.isConnected && bulk && choose(row));

  /** @param {number} by */
  function step(by) {
    const at = listed.indexOf(row);
    choose(listed[at < 0 ? 0 : clamp(at + by, 0, listed.length - 1)] ?? row);
  }

  function listChecked() {
    listsChecked = !listsChecked;
    choose(row);
    step(0);
  }

  /** @param {number} chosen */
  function choose(chosen) {
    const checks = checksOf(digest);
    row = chosen;
    listed = range(bulk.ids.length).filter((each) => checks.has(bulk.ids[each]) === listsChecked);
    strip.draw(bulk, listed, row, listsChecked ? "Checked items" : "The least sure labels first", false, checks);
    card.draw(bulk, row, checks, true);
    panel.draw();
  }

  /** @param {{digest: string}} content @param {Bulk} nextBulk */
  return (content, nextBulk) => {
    const kept = content.digest === digest ? nextBulk.ids.indexOf(bulk.ids[row]) : -1;
    [digest, bulk] = [content.digest, nextBulk];
    strip.remeasure();
    choose(Math.max(kept, 0));
    if (kept >= 0) return;
    step(0);
    if (!document.activeElement?.matches("[role=tab]")) return;
    panel.focus();
    root.scrollIntoView({ block: "nearest" });
  };
}
