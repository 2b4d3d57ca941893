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
 * The words that a cell shows, without the explanation of its label.
 * @param {HTMLTableCellElement} cell
 */
function textOf(cell) {
  return [...cell.childNodes]
    .filter((node) => !(node instanceof Element && node.classList.contains("meaning")))
    .map((node) => node.textContent)
    .join(" ");
}

/**
 * What a cell sorts by: a number and its unit if it has one, or else its text. Null sorts last.
 * @param {HTMLTableCellElement} cell
 * @returns {{unit: string, key: number | string} | null}
 */
function sortKey(cell) {
  const exact = cell.querySelector("data")?.value ?? cell.dataset.order;
  if (exact !== undefined) return { unit: cell.dataset.unit ?? "", key: Number(exact) };
  const text = textOf(cell);
  if (!cell.classList.contains("n")) return { unit: "text", key: text };
  // A number that came as text, such as "level 12" or "<1%", has the words around it as its unit.
  const parts = /^(.*?)[<>]?(-?\d[\d,]*\.?\d*)(\S*)/.exec(text);
  return parts && { unit: parts[1] + parts[3], key: Number(parts[2].replaceAll(",", "")) };
}

const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * Sorts within each unit, since 50% is neither more nor less than 7 choices. The units keep their
 * order in both directions.
 * @param {HTMLTableRowElement[]} rows
 * @param {number} column
 * @param {1 | -1} direction
 * @returns {HTMLTableRowElement[]}
 */
function sorted(rows, column, direction) {
  const keyed = rows.map((row) => ({ row, by: sortKey(row.cells[column]) }));
  keyed.sort(({ by: a }, { by: b }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    if (a.unit !== b.unit) return a.unit < b.unit ? -1 : 1;
    if (typeof a.key === "number" && typeof b.key === "number") return direction * (a.key - b.key);
    return direction * collator.compare(String(a.key), String(b.key));
  });
  return keyed.map(({ row }) => row);
}

/**
 * Letters that Unicode does not split into a plain letter and an accent.
 * @type {Record<string, string>}
 */
const plainLetters = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i" };

/**
 * The text as a search compares it: in small letters, without accents and apostrophes, and with
 * one space for whatever stands between words, so that the id keen_eye is the name Keen Eye.
 * @param {string} text
 */
function searchable(text) {
  return text
    .replace(/['`´‘’‛′ʹʻʼ＇]/g, "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[ßæœøłđðþı]/g, (letter) => plainLetters[letter])
    .replace(/(?:(?!#)[\p{P}\s])+/gu, " ")
    .trim();
}

/**
 * All that a search looks at in a row, with a space at each end. Measured figures are left out, or
 * a search for "Relic 12" would find every relic that is seen in 12% of runs.
 * @param {HTMLTableRowElement} row
 */
function wordsOf(row) {
  const cells = [...row.cells].filter((cell) => !cell.querySelector("data"));
  return ` ${searchable(cells.map((cell) => `${textOf(cell)} ${cell.dataset.words ?? ""}`).join(" "))} `;
}

/** The page's rarities, which a search takes only as whole words. */
const badgeWords = new Set(
  [...new Set([...document.querySelectorAll(".badge")].map((badge) => badge.textContent))].map(
    searchable,
  ),
);

/**
 * Any other term may be part of a word, as "fire" is of Wildfire, but not of its opposite: "common"
 * is not found in "uncommon".
 * @param {string} words as from wordsOf
 * @param {string} term
 */
function holds(words, term) {
  if (badgeWords.has(term)) return words.includes(` ${term} `) || words.includes(`#${term} `);
  for (let at = words.indexOf(term); at >= 0; at = words.indexOf(term, at + 1)) {
    if (!/[ #](un|non)$/.test(words.slice(0, at))) return true;
  }
  return false;
}

class LiveTable {
  /**
   * @param {HTMLElement} panel
   * @param {HTMLTableElement} table
   */
  constructor(panel, table) {
    this.body = table.tBodies[0];
    this.rows = [...this.body.rows];
    /** @type {Map<HTMLTableRowElement, string>} */
    this.rowWords = new Map();
    this.headers = [...table.querySelectorAll("th")];
    this.noun = panel.dataset.noun;
    this.limit = Number(panel.dataset.fold ?? Infinity);
    this.search = make("input", { type: "search", placeholder: `Search ${this.noun}` });
    this.count = make("span", { role: "status" });
    this.more = make("button", { type: "button" });
    this.headers.forEach((header) => this.addSortButton(header));
    if (this.noun) this.addSearch(table);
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

  /** @param {HTMLTableElement} table */
  addSearch(table) {
    this.search.setAttribute("aria-label", this.search.placeholder);
    this.search.addEventListener("input", () => this.refresh());
    this.more.addEventListener("click", () => {
      this.limit = this.nextLimit();
      this.refresh();
    });
    const footer = make("p", { className: "more" });
    footer.append(this.more, this.count);
    table.parentElement?.before(this.search);
    table.parentElement?.after(footer);
    this.refresh();
  }

  /** More rows are shown in steps, since laying out thousands of rows takes seconds on a phone. */
  nextLimit() {
    return this.limit + 500;
  }

  /** Shows the first rows that hold every word of the search. */
  refresh() {
    const words = this.search.value.split(/\s+/).map(searchable).filter(Boolean);
    /** @param {HTMLTableRowElement} row */
    const holdsWords = (row) => {
      const text = this.rowWords.get(row) ?? wordsOf(row);
      this.rowWords.set(row, text);
      return words.every((word) => holds(text, word));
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
