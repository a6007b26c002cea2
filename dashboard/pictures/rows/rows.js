// The state of Rows, and the parts that show it. Every gesture is answered here, without Python.
import { checkPanel } from "../checks/panel.js";
import { checksOf } from "../checks/store.js";
import { cached } from "../plane/cached.js";
import { namesOf } from "../plane/classes.js";
import { answerPanel } from "../plane/intervals/answer-panel.js";
import { downloads } from "../shared/controls/downloads.js";
import { slider } from "../shared/controls/slider.js";
import { showParts, table as textTable } from "../shared/controls/widgets.js";
import { display, fill, forgetSizes, h, morph } from "../shared/dom.js";
import { percentage } from "../shared/numbers.js";
import { rowCard } from "./card.js";
import { chipBar, lists, titleOf } from "./chips.js";
import { featureList } from "./features.js";
import { rowsMap } from "./map.js";
import { onEdits } from "./page-events.js";
import { rowStrip } from "./strip.js";
import { rowTable } from "./table.js";
import { answerOf, isNew, verdictsOf } from "./verdicts.js";
import { asGiven, labelOf, why, whySuspect } from "./words.js";

/** @import { Facts, Link } from "../shared/mount.js" */
/** @import { Bulk, Content, State } from "./types.js" */
/** @import { Verdicts } from "./verdicts.js" */

/** As `_facts` in picture.py. @param {Verdicts} verdicts @param {number} row @param {number} c @returns {Facts} */
function liveFacts(verdicts, row, c) {
  const { bulk, pair, flagged, found, falseAlarms, rejection, reasons, kept } = verdicts;
  const counts = bulk.reasons.map((name) => [name, reasons.filter((reason) => reason === name).length]);
  const own = {
    reason: reasons[row],
    decision: namesOf(bulk.model, kept[row]).join(", "),
    conformity: verdicts.c[row],
  };
  const rejected = { "rejection found": rejection.found, "rejection false alarms": rejection.falseAlarms };
  return { pair, flagged, found, "false alarms": falseAlarms, ...rejected, ...Object.fromEntries(counts), ...own, c };
}

/** @param {Verdicts} verdicts @param {number[]} rows */
function csvRows({ bulk, c, kept, reasons }, rows) {
  const decision = (/** @type {number} */ row) => namesOf(bulk.model, kept[row]).join(" | ");
  const lines = rows.map((row) => [bulk.ids[row], labelOf(bulk, row), decision(row), c[row], reasons[row]]);
  return [[bulk.idName, "label", "decision", "conformity", "reason"], ...lines];
}

/** @param {Verdicts} verdicts */
function outcome({ bulk, found, falseAlarms }) {
  const figure = (/** @type {number} */ share) => h("b", {}, percentage(share));
  if (bulk.hiddenClass < 0) return h("span", {}, figure(falseAlarms), " atypical");
  return [h("span", {}, figure(found), " found"), " ", h("span", {}, figure(falseAlarms), " false alarms")];
}

/** @param {Verdicts} verdicts */
function besideRejection({ bulk, pair, found, falseAlarms, rejection }) {
  const lines = [
    [bulk.model.pairs[pair].name, percentage(found), percentage(falseAlarms)],
    ["Plain rejection", percentage(rejection.found), percentage(rejection.falseAlarms)],
  ];
  return textTable(["Method", "Found", "False alarms"], lines);
}

/** @param {HTMLElement} root @param {Link} link */
export default function (root, link) {
  /** @type {Content} */
  let content;
  /** @type {Bulk} */
  let bulk;
  /** @type {State} */
  let state;
  /** @type {Verdicts} */
  let verdicts;
  /** @type {number[] | null} */
  let lassoed = null;
  /** @type {number[]} The rows that the lasso, the chip and the table let through. */
  let listed = [];
  /** @type {unknown[]} What `listed` and the map's colours were made from. */
  let listedFor = [];
  /** @type {Map<string, string>} */
  let checks = new Map();
  let [row, clock] = [0, 0];

  const verdictsFor = cached(verdictsOf);
  const shown = () => ({ bulk, row, listed, checks });
  const map = rowsMap({ choose, lasso });
  const chips = chipBar(filter, choose);
  const dropLasso = h("button", { onclick: () => lasso(null) }, "Drop the lasso");
  const strip = rowStrip(root, () => (state.detail === "check" ? checking() : shown()), choose, dropLasso);
  const card = rowCard(choose);
  const table = rowTable(() => ({ verdicts, listed, row }), { choose, relist });
  const listChecked = () => filter(state.only === "checked" ? "suspect" : "checked");
  const check = checkPanel(root, checking, { choose, listChecked });
  const panel = answerPanel(
    root,
    link,
    { change, rememberC: () => remember("c"), resetC: () => change({ c: null }) },
    { check, features: featureList(shown), table },
    ["formulas", "along"],
  );
  const flagged = slider(
    { "data-testid": "flagged-slider", "aria-label": "The share of ordinary rows that may be flagged, in percent" },
    (percent) => change({ flagged: percent }, false),
    (percent) => change({ flagged: percent }),
    () => remember("flagged"),
  );
  const [share, shares] = [h("b"), h("div", { class: "outcome", "data-testid": "flagged-outcome" })];
  const flagging = h("label", { "data-part": "flagged" }, h("span", {}, "May flag ", share), flagged.element);
  const sentence = h("p", { class: "sentence", "data-testid": "reason", "aria-live": "polite" });
  const underMap = h("div", { class: "flagging" }, flagging, shares);
  const board = h("div", { class: "board" }, chips.element, map.element, underMap, strip.element);
  const compared = h("div", { class: "beside-rejection", "data-testid": "beside-rejection" });
  const side = h("div", { class: "row-side" }, compared, card.element, panel.element);
  const rowDownloads = downloads("rows", map.image, () => csvRows(verdicts, listed));
  const offers = panel.offers(["The map, and the chosen rows", rowDownloads]);
  root.classList.toggle("in-file", !link.hasPython);
  fill(root, h("div", { class: "first-screen" }, board, side, sentence), offers);
  onEdits(root, () => content && relist());

  function checking() {
    const { digest, review } = content;
    const [queue, suggested] = [review?.suspects ?? [], review?.suggested[row]];
    return { ...shown(), bulk: asGiven(bulk), digest, queue, suggested };
  }

  /** The chip of suspect labels opens their check at the worst, and a reason's chip closes it. @param {string} only */
  function filter(only) {
    if (only !== "suspect" && only !== "checked") {
      return narrow(state.detail === "check" && only !== "all" ? { only, detail: "intervals" } : { only });
    }
    change({ only, detail: "check" });
    choose(listed[0] ?? row);
    check.focus();
  }

  /** @param {Partial<State>} changes @param {boolean} final Whether the gesture has ended. */
  function change(changes, final = true) {
    Object.assign(state, changes);
    draw();
    if (final) link.report(changes);
  }

  /** Returns how to put a setting back. @param {"c" | "flagged"} name */
  function remember(name) {
    const before = { [name]: state[name] };
    return () => change(before, false);
  }

  /** @param {number} chosen */
  function choose(chosen) {
    panel.stop();
    change({ row: bulk.numbers[chosen], c: null });
  }

  /** List other rows, and show the first unless the chosen one is among them. @param {Partial<State>} changes */
  function narrow(changes) {
    change(changes);
    if (!listed.includes(row)) strip.step(0);
  }

  /** @param {number[] | null} rows */
  function lasso(rows) {
    lassoed = rows;
    narrow(rows ? { only: "all" } : {});
  }

  function relist() {
    listedFor = [];
    draw();
  }

  /** The work that grows with the number of rows, which a click on a row does not need. */
  function drawAllRows() {
    const { only, pair } = state;
    verdicts = verdictsFor(bulk, state.flagged, pair);
    const inTable = state.detail === "table";
    const wanted = [verdicts, lassoed, only, inTable, content.review?.suspects.length];
    if (wanted.every((part, k) => part === listedFor[k])) return;
    listedFor = wanted;
    const among = lassoed ?? verdicts.rows;
    checks = content.parts ? new Map() : checksOf(content.digest);
    const known = { ...verdicts, suspects: new Set(content.review?.suspects), checks };
    const isAmong = new Set(among);
    const ordered = only === "suspect" ? [...known.suspects].filter((each) => isAmong.has(each)) : among;
    listed = ordered.filter((each) => lists(only, known, each));
    if (inTable) listed = table.arranged(verdicts, listed);
    chips.draw(known, among, only);
    map.layOut(bulk, content.places); // the chips may have taken another line
    map.paint(verdicts, listed);
    flagged.set(state.flagged);
    morph(share, `${state.flagged}%`);
    morph(shares, outcome(verdicts));
  }

  function draw() {
    const isChecking = state.detail === "check";
    root.classList.toggle("checking", isChecking);
    drawAllRows();
    row = Math.max(0, bulk.numbers.indexOf(state.row));
    const { pair, detail, only } = state;
    const ownC = verdicts.c[row];
    const c = state.c ?? ownC;
    const title = lassoed ? `${listed.length.toLocaleString("en")} in the lasso` : titleOf(only);
    morph(compared, content.parts?.includes("rejection") && besideRejection(verdicts));
    map.mark(bulk, row);
    display(dropLasso, lassoed);
    strip.draw(title);
    card.draw(shown(), isChecking);
    const review = isChecking && !isNew(bulk, row) && content.review;
    morph(sentence, review ? whySuspect(bulk, row, review) : why(verdicts, row, state.c));
    panel.draw({ answer: answerOf(bulk, row), pair, c, detail, ownC, parts: content.parts, isBrief: true });
    link.tell(liveFacts(verdicts, row, c));
  }

  /** @param {Content} nextContent @param {Bulk} nextBulk */
  return (nextContent, nextBulk) => {
    // A refit after checks leaves the lasso and the row as they are.
    const isRefit = state?.detail === "check" && clock === link.clock() && nextContent.digest === content.digest;
    const kept = isRefit && nextBulk.ids.length === bulk.ids.length ? { row: state.row } : null;
    clock = link.clock();
    if (nextBulk !== bulk && !kept) lassoed = null;
    const isFirst = !content;
    [content, bulk] = [nextContent, nextBulk];
    if (link.settled() && !panel.moving() && !flagged.moving()) state = { ...content.state, ...kept };
    [flagged.element.min, flagged.element.max] = content.flagged.map(String);
    showParts(root, content.parts);
    root.classList.toggle("in-lesson", content.parts !== null);
    if (isFirst) draw(); // the parts take their room only once they are filled
    if (map.layOut(bulk, content.places)) listedFor = [];
    forgetSizes();
    draw();
  };
}
