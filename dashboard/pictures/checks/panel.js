// The buttons and keys that check a row's label, beside what the annotators said of it.
import { onKeys } from "../rows/page-events.js";
import { isNew } from "../rows/verdicts.js";
import { answersOf, checkOf, labelOf } from "../rows/words.js";
import { downloads } from "../shared/controls/downloads.js";
import { chip, table } from "../shared/controls/widgets.js";
import { display, h, morph } from "../shared/dom.js";
import { range } from "../shared/numbers.js";
import { isSaved, setCheck } from "./store.js";

/** @import { Bulk, Shown } from "../rows/types.js" */
/**
 * With the labels as given. The checks of `queue` count as progress, and `suggested` is a place in `looks`.
 * @typedef {Shown & {digest: string, queue: number[], suggested?: number}} Checking
 */

const DOUBLE_TAP = 300; // milliseconds
const DIGITS = [..."1234567890"];

/** The digit that chooses each class. A class that is called 7 gets the 7. @param {string[]} names */
function digitsOf(names) {
  if (names.every((name) => DIGITS.includes(name))) return names;
  return names.length > DIGITS.length ? [] : DIGITS;
}

/**
 * @param {HTMLElement} root @param {() => Checking} current
 * @param {{choose: (row: number) => void, listChecked: () => void}} listeners
 */
export function checkPanel(root, current, { choose, listChecked }) {
  /** @type {{digest: string, id: string, before: string | null}[]} */
  const steps = [];
  let tappedAt = -Infinity;

  const undoButton = h("button", { onclick: undo, "data-key": "u", "data-repeats": "" }, "Undo", h("kbd", {}, "U"));
  const counter = h("button", { onclick: listChecked, title: "List the checked rows, or else the others" });
  const progress = h("progress", { "aria-label": "Checked" });
  const saving = downloads("checks", null, () => [["item", "class"], ...current().checks]);
  const filter = h("input", { type: "search", "aria-label": "Find a class", placeholder: "Find a class (F)" });
  const [verdicts, classes, answers] = ["verdicts", "classes", "said"].map((name) => h("div", { class: name }));
  const warning = h("p", { role: "alert" });
  const header = h("header", {}, counter, progress, undoButton, saving);
  const attributes = { class: "check", "data-testid": "check-label", tabindex: 0 };
  const element = h("section", attributes, header, verdicts, filter, classes, warning, answers);
  const focus = () => element.focus({ preventScroll: true });

  /** @param {string | null} name Null removes the check. */
  function check(name) {
    const { bulk, digest, row, listed, checks } = current();
    const [id, at] = [bulk.ids[row], listed.indexOf(row)];
    const later = [...listed.slice(at + 1), ...listed.slice(0, Math.max(at, 0))];
    const next = later.find((other) => !isNew(bulk, other) && !checks.has(bulk.ids[other]));
    steps.push({ digest, id, before: checks.get(id) ?? null });
    filter.value = "";
    setCheck(digest, id, name);
    choose(name === null ? row : (next ?? row));
    focus();
  }

  const canUndo = () => steps[steps.length - 1]?.digest === current().digest;

  function undo() {
    const step = canUndo() && steps.pop();
    if (!step) return;
    setCheck(step.digest, step.id, step.before);
    const row = current().bulk.ids.indexOf(step.id);
    choose(row < 0 ? current().row : row);
    focus();
  }

  // A key does what its button does, so no key acts unless its button is shown.
  onKeys(root, (event, target) => {
    if (!element.offsetParent || target.matches("[type=search]")) return;
    const key = event.key.toLowerCase();
    if (key === "enter" && target.matches("button")) return event.repeat && event.preventDefault();
    const button = [...element.querySelectorAll("button")].find(({ dataset }) => dataset.key === key);
    if (!button && key !== "f") return;
    event.preventDefault();
    if (key === "f") filter.focus();
    else if (!event.repeat) button?.click();
  });

  // After any click or tap, Enter belongs to this panel and not to the button that was pressed.
  root.addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && element.offsetParent && !(/** @type {Element} */ (target).matches("[type=search]"))) focus();
  });
  element.addEventListener("click", ({ target, detail, timeStamp }) => {
    const button = /** @type {Element} */ (target).closest("[data-class]");
    if (!button || (detail > 0 && timeStamp - tappedAt < DOUBLE_TAP)) return;
    if (detail > 0) tappedAt = timeStamp;
    check(current().bulk.looks[Number(button.getAttribute("data-class"))]?.name ?? null);
  });
  filter.addEventListener("input", draw);
  filter.addEventListener("keydown", (event) => {
    if (event.key === "Escape") focus();
    if (event.key !== "Enter" || event.repeat) return;
    /** @type {HTMLElement | null} */ (classes.querySelector("[data-key=found]"))?.click();
  });

  /** @param {number} k @param {import("../shared/dom.js").Child} words @param {string} [key] */
  function button(k, words, key) {
    const attributes = { class: key === "Enter" && "primary", "data-class": k, "data-key": key?.toLowerCase() };
    return h("button", attributes, h("span", {}, words), key && h("kbd", {}, key === "found" ? "Enter" : key));
  }

  /** @param {Checking} checking @param {string | undefined} checked */
  function verdictButtons({ bulk, row, suggested = -1 }, checked) {
    if (isNew(bulk, row)) return h("p", {}, "A new row has no label to check.");
    if (checked) return [h("p", { class: "holds" }, `✓ Checked: ${checked}`), button(-1, "Remove the check")];
    const [own, ...tied] = bulk.labelSets[bulk.label[row]];
    const name = (/** @type {number} */ k) => `“${bulk.looks[k].name}”`;
    if (tied.length) {
      if (suggested < 0) return h("p", {}, `The label is a tie: ${labelOf(bulk, row)}. Choose a class.`);
      return button(suggested, `Change to ${name(suggested)}`, "Enter");
    }
    const first = suggested < 0 ? own : suggested;
    return [
      button(first, `${first === own ? "Confirm" : "Change to"} ${name(first)}`, "Enter"),
      button(own, `Keep ${name(own)}`, "K"),
    ];
  }

  /** @param {Bulk} bulk */
  function classButtons({ looks }) {
    const names = looks.slice(0, -1).map(({ name }) => name);
    const [typed, digits] = [filter.value.trim().toLowerCase(), digitsOf(names)];
    const left = range(names.length).filter((k) => names[k].toLowerCase().includes(typed));
    const found = typed && (left.find((k) => names[k].toLowerCase() === typed) ?? left[0]);
    return left.map((k) => button(k, chip(looks[k]), k === found ? "found" : digits[k]));
  }

  function draw() {
    const checking = current();
    const { bulk, digest, row, queue, checks } = checking;
    const checked = checkOf(checking, row);
    const isOpen = !isNew(bulk, row) && !checked;
    const left = queue.filter((each) => !checks.has(bulk.ids[each])).length;
    morph(counter, `${checks.size.toLocaleString("en")} checked, ${left.toLocaleString("en")} left`);
    Object.assign(progress, { max: checks.size + left || 1, value: checks.size });
    morph(warning, !isSaved(digest) && "This browser cannot store the checks. Download them before you leave.");
    undoButton.disabled = !canUndo();
    display(filter, isOpen && bulk.looks.length - 1 > DIGITS.length);
    morph(verdicts, verdictButtons(checking, checked));
    morph(classes, isOpen && classButtons(bulk));
    const [said, all] = [answersOf(bulk, row), bulk.answers?.count[row] ?? 0];
    const remark = all > said.length && h("small", {}, `These are the ${said.length} most certain of ${all} answers.`);
    morph(answers, said.length > 0 && table(["Annotator", "Answer", "Certainty"], said), remark);
  }

  return { label: "Check the label", element, draw, focus };
}
