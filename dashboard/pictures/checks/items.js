// The queue of a crowd's items that have no features, the least sure first.
import { rowCard } from "../rows/card.js";
import { onEdits } from "../rows/page-events.js";
import { rowStrip } from "../rows/strip.js";
import { fill } from "../shared/dom.js";
import { range } from "../shared/numbers.js";
import { checkPanel } from "./panel.js";
import { checksOf } from "./store.js";

/** @import { Bulk } from "../rows/types.js" */

/** @param {HTMLElement} root */
export default function (root) {
  /** @type {import("./panel.js").Checking} */
  let shown;
  let listsChecked = false;

  const strip = rowStrip(root, () => shown, choose);
  const card = rowCard(choose);
  const panel = checkPanel(root, () => shown, { choose, listChecked });
  root.classList.add("rows");
  fill(root, strip.element, card.element, panel.element);
  onEdits(root, () => shown && choose(shown.row));

  function listChecked() {
    listsChecked = !listsChecked;
    choose(shown.row);
    strip.step(0);
  }

  /** @param {number} row @param {{bulk: Bulk, digest: string}} items */
  function choose(row, { bulk, digest } = shown) {
    const [checks, queue] = [checksOf(digest), range(bulk.ids.length)];
    const listed = queue.filter((each) => checks.has(bulk.ids[each]) === listsChecked);
    shown = { bulk, digest, row, listed, checks, queue };
    strip.draw(listsChecked ? "Checked items" : "The least sure labels first");
    card.draw(shown, true);
    panel.draw();
  }

  /** @param {{digest: string}} content @param {Bulk} bulk */
  return ({ digest }, bulk) => {
    const kept = digest === shown?.digest ? bulk.ids.indexOf(shown.bulk.ids[shown.row]) : -1;
    choose(Math.max(kept, 0), { bulk, digest });
    if (kept >= 0) return;
    strip.step(0);
    if (!document.activeElement?.matches("[role=tab]")) return;
    panel.focus();
    root.scrollIntoView({ block: "nearest" });
  };
}
