// Students: a label gives a weight, two weights give a pair's, and the pairs balance at MDRL.
import { downloads, standalone } from "../shared/controls/downloads.js";
import { followPointer } from "../shared/controls/picture-drag.js";
import { chip, radios, showParts } from "../shared/controls/widgets.js";
import { display, fill, h, morph } from "../shared/dom.js";
import { fixed, measured, percentage } from "../shared/numbers.js";
import { drawing } from "../shared/svg/axes.js";
import { board, showBoards } from "../shared/svg/pairs.js";
import { graphLayout, pairGraph, pairRows } from "./graph.js";
import { labelTriangle, triangleScales } from "./label.js";
import { weightedMean } from "./mean.js";
import { productTables } from "./products.js";
import { labelAt, placeOf, sceneOf } from "./weighing.js";

/** @import { Content, Scene } from "./weighing.js" */

const USUAL_BOARDS = ["label", "pairs", "mean"];
const KEY_STEP = 0.05;
const FINGER = 28; // how near to the handle a touch grabs it, in pixels

/** @param {Scene} scene */
function explanation({ students, classes, look, truth, weights, chosen, total, reaching }) {
  const student = students[chosen];
  if (total === 0) return `Fewer than two students have any weight in ${look.name}, so there is no pair to average.`;
  return [
    `${student.name} is really in ${classes[student.class].name}, and weighs ${fixed(weights[chosen])} in ${look.name}. `,
    h("b", {}, `Pairs that reach out of ${look.name} hold ${percentage(reaching)} of the weight`),
    ". A pair weighs the product of its two students' weights. ",
    truth !== null && `Certain labels leave only the pairs inside, and give the ground truth, ${measured(truth)}.`,
  ];
}

/** @param {Scene} scene */
const liveFacts = ({ students, truth, weights, chosen, reaching, mdrl }) => ({
  mdrl,
  truth: truth ?? NaN,
  "inside share": 1 - reaching,
  "reaching share": reaching,
  weight: weights[chosen],
  "label distance": 1 - weights[chosen],
  ...Object.fromEntries(students.map(({ name }, k) => [`weight ${name}`, weights[k]])),
});

/** @type {import("../shared/mount.js").Build<Content, unknown>} */
export default function (root, link) {
  /** @type {Content} */
  let content;
  /** @type {Scene} */
  let scene;
  /** The setting `labels` during a drag. @type {number[][] | null} */
  let dragged = null;
  let isInTriangle = false;
  let shown = USUAL_BOARDS;

  const pad = drawing({ "aria-hidden": "true" }, { class: "canvas label-pad", tabindex: 0, role: "application" });
  const graph = drawing(
    { role: "img", "aria-label": "The students and their pairs", "data-testid": "pair-graph" },
    { class: "canvas pair-graph", onclick: chooseNearest },
  );
  const balance = drawing({ role: "img", "aria-label": "The pairs on a balance", "data-testid": "pair-balance" });
  const products = h("div", { class: "products", "data-testid": "products", tabindex: 0 });
  const image = () => standalone(graph.svg);
  const save = downloads("pair-graph", image, () => pairRows(scene));
  const boards = {
    label: board(pad.element),
    pairs: board(graph.element, "How much each pair counts", save),
    mean: board(balance.element, "The pairs balance at MDRL"),
    products: board(products, "From weights to MDRL"),
  };
  boards.products.element.classList.add("with-products");
  const classNames = { 1: h("span"), 2: h("span") };
  const classPicker = radios("Class to measure", Object.entries(classNames), (key) =>
    link.edit({ class: Number(key) }),
  );
  const studentPicker = h("select");
  studentPicker.addEventListener("change", () => choose(studentPicker.selectedIndex));
  const answer = h("span", { class: "readout" });
  const sentence = h("p", { class: "sentence", "data-testid": "students-sentence" });
  const notes = h("p", { class: "remark" });
  const toolbar = h(
    "div",
    { class: "toolbar" },
    h("label", { "data-part": "student" }, "Student ", studentPicker),
    h("span", { "data-part": "class" }, "Measure ", classPicker.element),
    answer,
  );
  const stage = Object.values(boards).map(({ element }) => element);
  fill(root, toolbar, h("div", { class: "stage abreast" }, stage), sentence, notes);

  const held = () => placeOf(scene.labels[scene.chosen]);
  /** The pointer's place, and how many pixels it is from the handle. @param {PointerEvent} event */
  function pointed({ offsetX, offsetY }) {
    const { x, y } = triangleScales(pad.fit());
    const gap = Math.hypot(offsetX - x(held()[0]), offsetY - y(held()[1]));
    return { place: [x.invert(offsetX), y.invert(offsetY)], gap, isInTriangle: offsetY < y(0) + FINGER };
  }
  pad.element.addEventListener("pointerdown", (event) => {
    ({ isInTriangle } = pointed(event));
  });
  followPointer(pad.element, {
    grabs: (event) => pointed(event).gap < FINGER,
    move: (event) => isInTriangle && drag(pointed(event).place),
    nudge: (direction) => drag(held().map((at, axis) => at + direction[axis] * KEY_STEP)),
    release() {
      const labels = dragged;
      dragged = null;
      if (labels) link.edit({ labels });
    },
    cancel() {
      dragged = null;
      render();
    },
  });

  /** @param {number[]} place As `placeOf` gives it. */
  function drag([x, y]) {
    if (scene.isFaulty) return;
    const others = content.labels.filter(([row]) => row !== content.student);
    dragged = [...others, [content.student, ...labelAt(x, y)]];
    render();
  }

  /** @param {MouseEvent} event */
  function chooseNearest({ offsetX, offsetY }) {
    const size = graph.fit();
    const gaps = graphLayout(scene, size).places.map(([x, y]) => Math.hypot(x - offsetX, y - offsetY));
    const nearest = Math.min(...gaps);
    if (nearest < size.unit * 2.5) choose(gaps.indexOf(nearest));
  }

  /** @param {number} student */
  function choose(student) {
    if (!content.parts || content.parts.includes("student")) link.edit({ student: content.students[student].row });
  }

  function render() {
    scene = sceneOf({ ...content, labels: dragged ?? content.labels });
    const value = h("b", { "data-testid": "students-mdrl" }, measured(scene.mdrl));
    const [first, second, either] = scene.labels[scene.chosen].map((mass) => fixed(mass));
    const masses = `${first} on class 1, ${second} on class 2, ${either} on either`;
    pad.element.setAttribute("aria-label", `Label of ${scene.name}: ${masses}. Arrow keys move it.`);
    morph(answer, `MDRL of ${scene.look.name} = `, value);
    morph(sentence, explanation(scene));
    if (shown.includes("label")) morph(pad.svg, labelTriangle(scene, pad.fit()));
    if (shown.includes("pairs")) morph(graph.svg, pairGraph(scene, graph.fit()));
    if (shown.includes("mean")) morph(balance.svg, weightedMean(scene, balance.fit()));
    if (shown.includes("products")) morph(products, productTables(scene));
    link.tell(liveFacts(scene));
  }

  return function draw(next) {
    content = next;
    const { students, classes, chosen, name, isFaulty, tellsMdrl } = sceneOf(content);
    const options = students.map((student) => h("option", {}, student.name));
    morph(studentPicker, options);
    studentPicker.selectedIndex = isFaulty ? -1 : chosen;
    for (const [k, holder] of Object.values(classNames).entries()) morph(holder, chip(classes[k]));
    classPicker.set(String(content.class));
    fill(
      boards.label.title,
      isFaulty ? `Fix row ${content.student}, or choose another student` : `${name}'s label gives a weight`,
    );
    fill(notes, content.notes.length > 0 && `Left out of the picture. ${content.notes.join(" ")}`);
    root.classList.toggle("nobody-chosen", isFaulty);
    showParts(root, content.parts);
    shown = showBoards(boards, content.parts, USUAL_BOARDS);
    for (const readout of [answer, sentence]) display(readout, tellsMdrl && !shown.includes("products"));
    render();
  };
}
