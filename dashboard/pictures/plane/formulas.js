// The paper's formulas with this probe's numbers written in. The results are looked up, not computed.
import { amount, best, known } from "./answers.js";
import { fill, h, morph } from "../shared/dom.js";
import { fixed } from "../shared/numbers.js";

const fraction = (above, below) => h("span", { class: "fraction" }, h("span", {}, above), h("span", { class: "spoken" }, " over "), h("span", {}, below));

export function formulas() {
  let chosen, redraw, listed;
  const select = h("select", { "aria-label": "Class in the formulas", onchange: () => ((chosen = select.selectedIndex), redraw()) });
  const body = h("dl", { class: "formulas" });
  const element = h("section", { "data-part": "formulas" }, h("header", {}, h("h2", {}, "The formulas, for"), select), body);

  function draw(model, found, c) {
    redraw = () => draw(model, found, c);
    const names = known(model).map((k) => model.classes[k].name);
    if (listed !== JSON.stringify(names)) {
      [listed, chosen] = [JSON.stringify(names), undefined];
      fill(select, names.map((name) => h("option", {}, name)));
    }
    const k = (select.selectedIndex = chosen ?? best(known(model), found.support));
    const unknown = names.length;
    const three = (value) => fixed(value, 3);
    const result = (operator, of, end, at = c) => [" = ", h("b", {}, three(found.bounds(operator, of, at)[end]))];
    const [bel, pl] = found.bounds("cf1", k, 1).map(three);
    const C = h("mark", {}, three(c));
    const times = (value) => [C.cloneNode(true), ` × ${value}`];
    const doubt = () => ["(1 − ", C.cloneNode(true), ")"];
    const [n, total] = [amount(found.support(k)), `${found.counted} + ${model.s}`];
    const hard = model.hard && unknown > 1;
    const entry = (title, about, ...lines) => h("div", {}, h("dt", {}, h("b", {}, title), " ", h("small", {}, about)), h("dd", {}, lines.map((line) => h("span", {}, line))));
    morph(
      body,
      entry(
        "IDM, Eq. 5",
        "The imprecise Dirichlet model adds s imagined samples of any class. Belief (bel) is the share that surely is this class, plausibility (pl) the share that could be.",
        hard ? ["bel = ", fraction("n", "N + s"), " = ", fraction(n, total), result("cf1", k, 0, 1)] : ["bel = the mass on this class alone", result("cf1", k, 0, 1)],
        hard ? ["pl = ", fraction("n + s", "N + s"), " = ", fraction(`${n} + ${model.s}`, total), result("cf1", k, 1, 1)] : ["pl = the mass on all sets that hold it", result("cf1", k, 1, 1)],
      ),
      entry("Cf1, Eq. 10", "1 − C goes to “any known class”.",
        ["bel = ", unknown > 1 ? times(bel) : "1, as there is one class", result("cf1", k, 0)], ["pl = ", times(pl), " + ", doubt(), result("cf1", k, 1)]),
      entry("Cf2, Eq. 13 and 14", "1 − C goes to the unknown class.",
        ["bel = ", times(bel), result("cf2", k, 0)], ["pl = ", times(pl), result("cf2", k, 1)], ["unknown: bel = pl = ", doubt(), result("cf2", unknown, 0)]),
      entry("Cf3, Eq. 20 and 21", "1 − C goes to “any class, known or not”.",
        ["bel = ", times(bel), result("cf3", k, 0)], ["pl = ", times(pl), " + ", doubt(), result("cf3", k, 1)], ["unknown: bel = 0, pl = ", doubt(), result("cf3", unknown, 1)]),
      entry("The rules, Eq. 3 and 17", "Interval dominance drops a class when another's belief exceeds its plausibility. With the trigger only known classes compete, and unknown is added unless every kept belief exceeds 1 − C."),
    );
  }

  return { element, draw };
}
