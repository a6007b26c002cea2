// What a student hands in: the answers as a file, or as text where a frame blocks downloads.
import { csv, csvFile, saveFile } from "../shared/controls/downloads.js";
import { fill, h } from "../shared/dom.js";
import { madeWithOf } from "../shared/mount.js";
import { answerRows } from "./progress.js";
import { isKept } from "./storage.js";
import { studentFields } from "./student.js";

/** @param {HTMLElement} root @param {() => import("./types.js").Course} course */
export function handIn(root, course) {
  const unkept = h("small", { role: "status" });
  const saveButton = h("button", { onclick: () => hand(download) }, "Download my answers");
  // A frame may block downloads, and does not say so.
  const copyButton = h("button", { onclick: () => hand(copy), hidden: window === window.top }, "Copy my answers");
  const said = h("div", { class: "lesson-copied", role: "status" });
  const student = studentFields(said);

  /** @param {typeof download} deliver */
  async function hand(deliver) {
    const name = student.name();
    if (!name) return;
    const [program] = (await madeWithOf(root)).split("; ");
    deliver(answerRows(name, course()), program);
  }

  /** @param {ReturnType<typeof answerRows>} rows @param {string} program */
  function download(rows, program) {
    const words = student.name().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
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
    student.refresh();
    const verb = copyButton.hidden ? "download" : "copy";
    unkept.textContent = isKept() ? "" : `This browser keeps nothing, so ${verb} your answers before you leave.`;
  }

  const row = h("div", {}, student.field, saveButton, copyButton, student.another);
  return { element: h("div", { class: "lesson-hand-in" }, row, said, unkept), refresh };
}
