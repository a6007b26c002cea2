// The students' table. A cell is reported as the cursor leaves it, so before any click elsewhere counts.
import { fill, h } from "../shared/dom.js";

export default function (root, link) {
  let content, rows;
  const head = h("tr");
  const body = h("tbody");
  const add = h("button", { onclick: () => change([...rows, content.columns.map(() => "")]) }, "Add a student");
  fill(root, h("table", {}, h("thead", {}, head), body), add);

  function change(next) {
    rows = next;
    render();
    link.report({ table: JSON.stringify(rows) });
  }

  function line(row) {
    const cells = content.columns.map((column, k) => {
      const onchange = ({ target }) => change(rows.with(row, rows[row].with(k, target.value)));
      return h("input", { type: "text", maxlength: content.longest, "aria-label": `Row ${row + 1}: ${column}`, onchange });
    });
    const remove = h("button", { "aria-label": `Remove row ${row + 1}`, onclick: () => change(rows.toSpliced(row, 1)) }, "×");
    return h("tr", {}, [...cells, remove].map((cell) => h("td", {}, cell)));
  }

  function render() {
    while (body.children.length < rows.length) body.append(line(body.children.length));
    while (body.children.length > rows.length) body.lastChild.remove();
    rows.forEach((cells, row) => {
      body.children[row].querySelectorAll("input").forEach((input, k) => {
        // A redraw leaves typing alone, unless the cell has changed from elsewhere.
        if (input.dataset.given !== cells[k]) input.value = input.dataset.given = cells[k];
      });
    });
    add.disabled = rows.length >= content.most;
  }

  return (next) => {
    content = next;
    if (link.settled()) rows = content.rows;
    const titles = [...content.columns, h("span", { class: "spoken" }, "Remove")];
    fill(head, titles.map((title) => h("th", { scope: "col" }, title)));
    render();
  };
}
