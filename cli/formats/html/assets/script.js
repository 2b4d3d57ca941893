// Sorting and search for tables, and a readout for charts. The page is complete without them.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, properties = {}) {
  return Object.assign(document.createElement(tag), properties);
}

/**
 * What a cell sorts by: its exact number if it has one, or else its text. Null sorts last.
 * @param {HTMLTableCellElement} cell
 * @returns {number | string | null}
 */
function sortKey(cell) {
  const exact = cell.querySelector("data")?.value ?? cell.dataset.order;
  if (exact !== undefined) return Number(exact);
  return cell.classList.contains("n") ? null : cell.textContent;
}

const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * @param {HTMLTableRowElement[]} rows
 * @param {number} column
 * @param {1 | -1} direction
 * @returns {HTMLTableRowElement[]}
 */
function sorted(rows, column, direction) {
  const keyed = rows.map((row) => ({ row, key: sortKey(row.cells[column]) }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    if (typeof a === "number" && typeof b === "number") return direction * (a - b);
    return direction * collator.compare(String(a), String(b));
  });
  return keyed.map(({ row }) => row);
}

class LiveTable {
  /**
   * @param {HTMLElement} panel
   * @param {HTMLTableElement} table
   */
  constructor(panel, table) {
    this.body = table.tBodies[0];
    this.rows = [...this.body.rows];
    this.headers = [...table.querySelectorAll("th")];
    this.noun = panel.dataset.noun;
    this.limit = Number(panel.dataset.fold ?? Infinity);
    this.search = make("input", { type: "search", placeholder: `Search ${this.noun}` });
    this.count = make("span", { role: "status" });
    this.more = make("button", { type: "button" });
    this.headers.forEach((header) => this.addSortButton(header));
    if (this.noun) this.addSearch(panel, table);
  }

  /** @param {HTMLTableCellElement} header */
  addSortButton(header) {
    const button = make("button", { type: "button", textContent: header.textContent });
    header.replaceChildren(button);
    header.addEventListener("click", () => {
      const before = header.getAttribute("aria-sort");
      const descends = before ? before === "ascending" : header.classList.contains("n");
      this.headers.forEach((other) => other.removeAttribute("aria-sort"));
      header.setAttribute("aria-sort", descends ? "descending" : "ascending");
      this.rows = sorted(this.rows, header.cellIndex, descends ? -1 : 1);
      this.body.replaceChildren();
      for (const row of this.rows) this.body.append(row);
      this.refresh();
    });
  }

  /**
   * @param {HTMLElement} panel
   * @param {HTMLTableElement} table
   */
  addSearch(panel, table) {
    this.search.setAttribute("aria-label", this.search.placeholder);
    this.search.addEventListener("input", () => this.refresh());
    this.more.addEventListener("click", () => {
      this.limit = this.nextLimit();
      this.refresh();
    });
    const footer = make("p", { className: "more" });
    footer.append(this.more, this.count);
    table.parentElement?.before(this.search);
    panel.append(footer);
    this.refresh();
  }

  /** More rows are shown in steps, since laying out thousands of rows takes seconds on a phone. */
  nextLimit() {
    return this.limit + 500;
  }

  /** Shows the first rows that hold every word of the search. */
  refresh() {
    const words = this.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    /** @param {HTMLTableRowElement} row */
    const holdsWords = (row) => {
      const text = [...row.cells]
        .map((cell) => cell.textContent)
        .join(" ")
        .toLowerCase();
      return words.every((word) => text.includes(word));
    };
    let found = 0;
    for (const row of this.rows) {
      const hidden = (words.length > 0 && !holdsWords(row)) || ++found > this.limit;
      if (row.hidden !== hidden) row.hidden = hidden;
    }
    const shown = Math.min(found, this.limit);
    const total = found.toLocaleString("en") + (words.length > 0 ? " that match" : "");
    this.count.textContent = found === 0 ? `No ${this.noun} match` : `Showing ${shown} of ${total}`;
    this.more.textContent = found > this.nextLimit() ? "Show more" : "Show all";
    this.more.hidden = shown === found;
  }
}

/**
 * Replaces a chart's tooltips, which appear slowly, and never on a touch screen.
 * @param {Element} plot
 */
function addReadout(plot) {
  const readout = make("output", { className: "readout", hidden: true });
  plot.append(readout);
  for (const area of plot.querySelectorAll(".hover")) {
    const text = area.textContent;
    const isOnLeft = parseFloat(area.getAttribute("x") ?? "0") < 50;
    area.replaceChildren();
    area.addEventListener("pointerenter", () => {
      Object.assign(readout, { textContent: text, hidden: false });
      Object.assign(readout.style, { left: isOnLeft ? "" : "0", right: isOnLeft ? "0" : "" });
    });
  }
  document.addEventListener("pointerover", (event) => {
    if (!(event.target instanceof Node && plot.contains(event.target))) readout.hidden = true;
  });
}

for (const panel of document.querySelectorAll("figure")) {
  const table = panel.querySelector("table");
  if (table && panel.classList.contains("sortable")) new LiveTable(panel, table);
}
document.querySelectorAll(".plot").forEach(addReadout);
