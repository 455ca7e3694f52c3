// A table that sorts by any column. A row is { cells, choose }; a number is a confidence.
import { make, percent } from "./dom.js";

export function fillTable(table, headings, rows) {
  const body = make("tbody");
  const lines = rows.map(({ cells: [name, ...others], choose }) =>
    make("tr", {},
      make("td", {}, make("button", { onclick: choose }, name)),
      ...others.map((cell) => make("td", {}, typeof cell === "number" ? percent(cell) : cell))));
  const show = (order) => order.forEach((index) => body.append(lines[index]));

  const heads = headings.map((heading, column) => {
    const sort = () => {
      const sign = heads[column].ariaSort === "ascending" ? -1 : 1;
      for (const head of heads) head.ariaSort = null;
      heads[column].ariaSort = sign > 0 ? "ascending" : "descending";
      const compare = (a, b) => (typeof a === "number" ? a - b : a.localeCompare(b));
      show([...rows.keys()].sort((a, b) => sign * compare(rows[a].cells[column], rows[b].cells[column])));
    };
    return make("th", { scope: "col" }, make("button", { onclick: sort }, heading));
  });
  show([...rows.keys()]);
  table.replaceChildren(make("thead", {}, make("tr", {}, ...heads)), body);
}
