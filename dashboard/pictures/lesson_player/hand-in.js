// What a student hands in: the answers as a file, or as text where a frame blocks downloads.
import { csv, csvFile, saveFile } from "../shared/controls/downloads.js";
import { fill, h } from "../shared/dom.js";
import { madeWithOf } from "../shared/mount.js";
import { prose } from "./feedback.js";
import { answerRows, isKept, keep, recall } from "./progress.js";

const NAME = "Your name or number";

/** @param {HTMLElement} root @param {() => import("./types.js").Content} content */
export function handIn(root, content) {
  /** @type {HTMLInputElement} */
  const name = h("input", { type: "text", "aria-label": NAME, placeholder: NAME, maxlength: 60, oninput: keepName });
  name.value = String(recall("student") ?? "");
  const unkept = h("small", { role: "status" });
  const saveButton = h("button", { onclick: () => hand(download) }, "Download my answers");
  // A frame may block downloads, and does not say so.
  const copyButton = h("button", { onclick: () => hand(copy), hidden: window === window.top }, "Copy my answers");
  const said = h("div", { class: "lesson-copied", role: "status" });

  function keepName() {
    keep("student", name.value);
    fill(said);
  }

  /** @param {typeof download} deliver */
  async function hand(deliver) {
    if (!name.value.trim()) {
      fill(said, "Type your name or number first, so that your teacher knows whose answers these are.");
      return name.focus();
    }
    const { exercises, ids } = content();
    const inWords = exercises.map((one) => ({ ...one, question: (prose(one.question).textContent ?? "").trim() }));
    const [program] = (await madeWithOf(root)).split("; ");
    deliver(answerRows(name.value.trim(), inWords, ids), program);
  }

  /** @param {ReturnType<typeof answerRows>} rows @param {string} program */
  function download(rows, program) {
    const words = name.value.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
    saveFile(`${["answers", ...words].join("-")}.csv`, csvFile(rows, program));
  }

  /** @type {typeof download} */
  function copy(rows, program) {
    const box = h("textarea", { readonly: true, rows: 4, "aria-label": "My answers" }, csv(rows, program));
    fill(said, box);
    box.focus();
    box.select();
    const done = document.execCommand("copy"); // such a frame refuses navigator.clipboard too
    said.append(done ? "This text is copied." : "Copy this text.", " Paste it into a message or a file.");
  }

  function refresh() {
    fill(said);
    const verb = copyButton.hidden ? "download" : "copy";
    unkept.textContent = isKept() ? "" : `This browser keeps nothing, so ${verb} your answers before you leave.`;
  }

  return { elements: [h("div", { class: "lesson-hand-in" }, name, saveButton, copyButton), said, unkept], refresh };
}
