// Whose answers these are, on a computer that several students share.
import { fill, h } from "../shared/dom.js";
import { button } from "./forms.js";
import { keep, presentSeat, students, takeSeat } from "./storage.js";

const NAME = "Your name or number";

/** @param {HTMLElement} said Where it asks its questions. */
export function studentFields(said) {
  const keptName = () => students()[presentSeat()];
  let owner = "";
  /** @type {HTMLInputElement} */
  const field = h("input", { type: "text", "aria-label": NAME, placeholder: NAME, maxlength: 60, onfocus, oninput });
  const another = button("Another student", () => (said.querySelector("button") ? refresh() : askWhose()));
  const typed = () => field.value.trim();

  function onfocus() {
    owner = keptName();
  }

  /** A name over an earlier one may be a correction or another student. */
  function oninput() {
    if (!owner) keep("student", typed());
    if (typed() && typed() !== keptName()) askWhose();
    else fill(said);
  }

  function askWhose() {
    const newName = typed() === keptName() ? "" : typed();
    const others = students().map(
      (name, seat) =>
        seat !== presentSeat() && button(`Go on as ${name || `student ${seat + 1}`}`, () => takeSeat(seat)),
    );
    const afresh = button(newName ? `Start afresh as ${newName}` : "Start afresh", () =>
      takeSeat(students().length, newName),
    );
    const question = h("p", {}, `The answers here belong to ${keptName() || "you"}. They stay on this computer.`);
    fill(said, question, others, afresh, newName && button("They are mine: correct my name", rename));
  }

  function rename() {
    keep("student", typed());
    fill(said);
  }

  /** The name to hand in under. Without a sure one it asks, and gives none. */
  function name() {
    if (!typed()) {
      fill(said, "Type your name or number first, so that your teacher knows whose answers these are.");
      field.focus();
    } else if (!keptName()) rename();
    else if (typed() !== keptName()) askWhose();
    return typed() === keptName() ? typed() : "";
  }

  function refresh() {
    field.value = keptName();
    fill(said);
  }

  return { field, another, name, refresh };
}
