// Students: a label gives a weight, two weights give a pair's, and the pairs balance at MDRL.
import { chip, radios, showParts } from "../shared/controls/widgets.js";
import { fill, h, morph } from "../shared/dom.js";
import { fixed, measured, percentage } from "../shared/numbers.js";
import { board, showBoards } from "../shared/svg/pairs.js";
import { pairGraph } from "./graph.js";
import { labelTriangle } from "./label.js";
import { weightedMean } from "./mean.js";
import { productTables } from "./products.js";
import { weigh } from "./weighing.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Facts, Link } from "../shared/mount.js" */
/** @import { Content, Label, Scene } from "./types.js" */

const USUAL_BOARDS = ["label", "pairs", "mean"];

/** @param {Content} content @param {Scene} scene @returns {Child} */
function explanation({ students, classes, truths }, { weights, chosen, target, total, reaching }) {
  const student = students[chosen];
  const measuredClass = classes[target].name;
  if (total === 0)
    return `Fewer than two students have any weight in ${measuredClass}, so there is no pair to average.`;
  const truth = truths[target];
  return [
    `${student.name} is really in ${classes[student.class].name}, and weighs ${fixed(weights[chosen])} in ${measuredClass}. `,
    h("b", {}, `Pairs that reach out of ${measuredClass} hold ${percentage(reaching)} of the weight`),
    ". A pair weighs the product of its two students' weights. ",
    truth !== null && `Certain labels leave only the pairs inside, and give the ground truth, ${measured(truth)}.`,
  ];
}

/** @param {Content} content @param {Scene} scene @returns {Facts} */
function liveFacts({ students, truths }, { weights, chosen, target, reaching, mdrl }) {
  return {
    mdrl,
    truth: truths[target] ?? NaN,
    "inside share": 1 - reaching,
    "reaching share": reaching,
    weight: weights[chosen],
    "label distance": 1 - weights[chosen],
    ...Object.fromEntries(students.map(({ name }, k) => [`weight ${name}`, weights[k]])),
  };
}

/** @param {HTMLElement} root @param {Link} link */
export default function (root, link) {
  /** @type {Content} */
  let content;
  let target = 0;
  let chosen = 0;
  let faultyRow = 0;
  /** The labels laid over the table, by row. @type {Map<number, Label>} */
  let edits = new Map();
  /** The chosen student's label during a drag. @type {Label | null} */
  let dragged = null;

  const triangle = labelTriangle({ move: drag, release, cancel: () => drag(null) });
  const graph = pairGraph(chooseStudent);
  const mean = weightedMean();
  const products = productTables();
  const tellsMdrl = () => content.readouts && !content.parts?.includes("weights alone");
  const classNames = [h("span"), h("span")];
  const classPicker = radios(
    "Class to measure",
    classNames.map((name, k) => [String(k), name]),
    chooseClass,
  );
  const studentPicker = h("select");
  studentPicker.addEventListener("change", () => chooseStudent(studentPicker.selectedIndex));
  const value = h("b", { "data-testid": "students-mdrl" });
  const measuredName = h("span");
  const answer = h("span", { class: "readout" }, "MDRL of ", measuredName, " = ", value);
  const labelTitle = h("h2");
  const sentence = h("p", { class: "sentence", "data-testid": "students-sentence" });
  const notes = h("p", { class: "remark" });
  const toolbar = h(
    "div",
    { class: "toolbar" },
    h("label", { "data-part": "student" }, "Student ", studentPicker),
    h("span", { "data-part": "class" }, "Measure ", classPicker.element),
    answer,
  );
  const boards = {
    label: board(labelTitle, triangle),
    pairs: board(h("h2", {}, "How much each pair counts"), graph),
    mean: board(h("h2", {}, "The pairs balance at MDRL"), mean),
    products: board(h("h2", {}, "From weights to MDRL"), products),
  };
  boards.products.classList.add("with-products");
  fill(root, toolbar, h("div", { class: "stage abreast" }, Object.values(boards)), sentence, notes);

  /** @param {Label | null} label */
  function drag(label) {
    dragged = faultyRow ? null : label;
    show();
  }

  function release() {
    if (!dragged) return;
    edits.set(content.students[chosen].row, dragged);
    dragged = null;
    link.report({ labels: [...edits].map(([row, label]) => [row, ...label]) });
  }

  /** @param {string} choice */
  function chooseClass(choice) {
    target = Number(choice);
    link.report({ class: target + 1 });
    layOut();
  }

  /** @param {number} student */
  function chooseStudent(student) {
    if (content.parts && !content.parts.includes("student")) return;
    chosen = student;
    faultyRow = 0;
    link.report({ student: content.students[chosen].row });
    layOut();
  }

  function show() {
    const labels = content.students.map(({ row, label }) => edits.get(row) ?? label);
    if (dragged) labels[chosen] = dragged;
    const scene = { ...weigh(content, labels, target), labels, target, chosen };
    for (const picture of [triangle, graph, mean]) picture.show(scene);
    if (content.parts?.includes("products")) products.show(content, scene, tellsMdrl());
    value.textContent = measured(scene.mdrl);
    morph(sentence, explanation(content, scene));
    link.tell(liveFacts(content, scene));
  }

  function layOut() {
    classPicker.set(String(target));
    studentPicker.selectedIndex = faultyRow ? -1 : chosen;
    root.classList.toggle("nobody-chosen", faultyRow > 0);
    measuredName.textContent = content.classes[target].name;
    labelTitle.textContent = faultyRow
      ? `Fix row ${faultyRow}, or choose another student`
      : `${content.students[chosen].name}'s label gives a weight`;
    triangle.draw(content);
    graph.draw(content, target);
    mean.draw(content, target, chosen);
    show();
  }

  /** @param {Content} next */
  function draw(next) {
    content = next;
    if (link.settled() && !dragged) ({ target, chosen, faultyRow } = content);
    if (link.settled()) edits = new Map(content.labels.map(([row, ...label]) => [row, label]));
    chosen = Math.min(chosen, content.students.length - 1);
    morph(
      studentPicker,
      content.students.map(({ name }) => h("option", {}, name)),
    );
    for (const [k, name] of classNames.entries()) fill(name, chip(content.classes[k]));
    fill(notes, content.notes.length > 0 && `Left out of the picture. ${content.notes.join(" ")}`);
    showParts(root, content.parts);
    showBoards(boards, content.parts ?? USUAL_BOARDS, USUAL_BOARDS);
    for (const readout of [answer, sentence])
      readout.classList.toggle("absent", !tellsMdrl() || Boolean(content.parts?.includes("products")));
    layOut();
  }

  return draw;
}
