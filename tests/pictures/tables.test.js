// What the tables of every page do: search, sorting, pinned columns, labels and print.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { contentsOf, launchBrowser, open, perksim, poolOf, save, writePage } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const browser = await launchBrowser();
after(() => browser.close());

const longWord = "Donaudampfschifffahrtsgesellschaftskapitänsmützenabzeichen";
const upgrades = [
  { id: "keen_eye", name: "Keen Eye", rarity: "common", max_rank: 2 },
  { id: "u1", name: "Épée d’Été", rarity: "uncommon" },
  { id: "u2", name: "Giant's Blood", rarity: "uncommon", requires: ["keen_eye:2"] },
  { id: "u3", name: "Søren’s Straße", rarity: "rare", weight: 0.001 },
  { id: "u4", name: "Wildfire", rarity: "common", tags: ["fire"] },
  { id: "u5", name: "Commonwealth", rarity: "rare" },
  { id: "u6", name: "火の玉", rarity: "uncommon" },
  { id: "u7", name: longWord, rarity: "common" },
];
const design = save("words.json", {
  levels: 8,
  upgrades,
  builds: { [longWord]: ["u2", "u7"], duel: ["keen_eye:2", "u3"] },
  sources: [{ id: longWord, every: 4 }],
  variants: { [longWord]: { offer_size: 2 } },
});
const few = [design, "--runs", "300"];
const grid = ["--vary", "offer_size=2,3", "--vary", "pity.step=0..13:1"];
const log = save("words.jsonl", perksim("replay", design, "--run", "1..100", "--format", "jsonl"));
const commands = {
  audit: ["audit", design, "--log", log],
  run: ["run", ...few],
  variants: [
    "run",
    ...few,
    "--scenario",
    "designed",
    "--variant",
    "none,each",
    "--policy",
    "random,greedy",
  ],
  metrics: ["run", ...few, "--scenario", "designed,plain", "--metric", "*"],
  sweep: ["sweep", ...few, ...grid, "--metric", "upgrade.*,value_per_run"],
  diff: [
    "diff",
    design,
    save("new.json", { levels: 12, pity: { step: 9 }, upgrades }),
    "--runs",
    "2000",
    "--max-runs",
    "2000",
  ],
  pool: ["run", poolOf(60), "--runs", "50", "--scenario", "designed"],
};
const phone = { width: 360, height: 740 };
/** @type {Record<string, Page>} */
const pages = {};
for (const [name, words] of Object.entries(commands)) {
  pages[name] = (await open(browser, writePage(name, words), { viewport: phone })).page;
}

/**
 * The names of the rows that a search leaves.
 * @param {Page} page
 * @param {string} noun
 * @param {string} query
 */
async function found(page, noun, query) {
  const table = page.locator(`[data-noun=${noun}]`).first();
  await table.getByRole("searchbox").fill(query);
  const names = await table.locator("tbody tr:not([hidden]) td:first-child b").allTextContents();
  await table.getByRole("searchbox").fill("");
  return names.sort();
}

test("search finds ids, and ignores accents and the shape of apostrophes", async () => {
  const expected = {
    keen_eye: "Keen Eye",
    u1: "Épée d’Été",
    "epee d'ete": "Épée d’Été",
    "giant’s": "Giant's Blood",
    GIANTS: "Giant's Blood",
    "soren`s strasse": "Søren’s Straße",
    "wíld fire": "Wildfire",
    の玉: "火の玉",
  };
  for (const [query, name] of Object.entries(expected)) {
    assert.deepEqual(await found(pages.run, "upgrades", query), [name], query);
  }
  assert.deepEqual(await found(pages.metrics, "metrics", "upgrade.u4.seen_rate"), [
    "runs that see Wildfire",
  ]);
});

test("search takes common as a word", async () => {
  assert.deepEqual(await found(pages.run, "upgrades", "common"), [
    longWord,
    "Keen Eye",
    "Wildfire",
  ]);
  assert.equal((await found(pages.run, "upgrades", "uncommon")).length, 3);
  const metrics = await found(pages.metrics, "metrics", "common");
  assert.ok(metrics.includes("drawn cards that are common"));
  assert.doesNotMatch(metrics.join(), /uncommon/);
});

test("sorting orders each unit by itself", async () => {
  /** @type {(metric: string, text: string) => string} */
  const unitOf = (metric, text) =>
    text.endsWith("%")
      ? "%"
      : (/rare_(?=streak|gap)|value|level\.p|unspent/.exec(metric)?.[0] ?? "times");
  for (const [name, titles] of Object.entries({
    variants: [],
    metrics: ["plain"],
    diff: ["new", "change"],
  })) {
    const table = pages[name].locator("[data-noun=metrics]").first();
    for (const title of titles.length > 0 ? [...titles, ...titles] : ["no variant, random"]) {
      const header = table.locator("th", { hasText: title });
      await header.dispatchEvent("click");
      const direction = (await header.getAttribute("aria-sort")) === "ascending" ? 1 : -1;
      const cells = await header.evaluate((/** @type {HTMLTableCellElement} */ th) =>
        [...(th.closest("table")?.tBodies[0].rows ?? [])].flatMap((row) => {
          const cell = row.cells[th.cellIndex];
          const [data, key] = [
            row.querySelector("data"),
            cell.querySelector("data")?.value ?? cell.dataset.order,
          ];
          return key
            ? [{ of: data?.dataset.of ?? "", text: data?.textContent ?? "", key: Number(key) }]
            : [];
        }),
      );
      const units = cells.map((cell) => unitOf(cell.of, cell.text));
      const groups = units.filter((unit, i) => unit !== units[i - 1]);
      assert.ok(groups.length > 2 && new Set(groups).size === groups.length, `${name}: ${groups}`);
      cells.forEach((cell, i) => {
        if (units[i] === units[i - 1]) assert.ok(direction * (cell.key - cells[i - 1].key) >= 0);
      });
    }
  }
});

for (const [name, page] of Object.entries(pages)) {
  test(`${name}: on a phone each row keeps its name in sight, and leaves room for numbers`, async () => {
    const tables = await page.locator(".scroll:has(td.n)").evaluateAll((boxes) =>
      boxes.map((box) => {
        const rows = [...box.querySelectorAll("tr")].filter((row) => !row.hidden);
        const edge = box.getBoundingClientRect();
        const number = box.querySelector("td.n:has(data)") ?? box.querySelector("td.n");
        const showsNumber = (number?.getBoundingClientRect().right ?? 0) <= edge.right + 1;
        const lefts = () => [...rows[0].cells].map((cell) => cell.getBoundingClientRect().left);
        const before = lefts();
        box.scrollLeft = 1e6;
        const scrolls = box.scrollLeft > 2;
        const pinned = lefts().filter((left, x) => Math.abs(left - before[x]) < 2.5).length;
        const names = rows.map((row) =>
          [...row.cells]
            .slice(0, pinned)
            .map((cell) => cell.textContent)
            .join(),
        );
        const covered = (rows[0].cells[pinned - 1]?.getBoundingClientRect().right ?? 0) - edge.left;
        return {
          head: rows[0].textContent,
          showsNumber,
          scrolls,
          names,
          share: covered / edge.width,
        };
      }),
    );
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.width);
    assert.ok(name !== "sweep" || tables.some((table) => table.scrolls));
    for (const { head, showsNumber, scrolls, names, share } of tables) {
      assert.ok(showsNumber, `no number is in sight under ${head}`);
      if (!scrolls) continue;
      assert.equal(new Set(names).size, names.length, `rows look alike under ${head}`);
      assert.ok(share < 0.6, `the pinned columns cover ${share} of ${head}`);
    }
  });

  test(`${name}: labels are explained in sight, and entries have their names`, async () => {
    const unexplained = await page.evaluate(() => {
      const isShown = (/** @type {Element} */ one) =>
        one.checkVisibility() && one.textContent !== "";
      const explains = (/** @type {Element | null | undefined} */ part, selector = ".meaning") =>
        [...(part?.querySelectorAll(selector) ?? [])].some(isShown);
      /** @type {(label: string, near: Element | null) => boolean} */
      const isInKey = (label, near) =>
        [...(near?.querySelectorAll("dt") ?? [])].some(
          (term) => isShown(term) && term.textContent === label,
        );
      const labels = [];
      for (const data of document.querySelectorAll("data")) {
        const [panel, row, cell] = [
          data.closest("figure, .part, .tiles li"),
          data.closest("tr"),
          data.closest("td"),
        ];
        const label = cell
          ? cell.closest("table")?.rows[0].cells[cell.cellIndex].textContent
          : data.closest(".gauge")?.firstChild?.textContent;
        const isExplained =
          row?.hidden ||
          explains(row ?? panel) ||
          explains(panel, "figcaption .meaning") ||
          isInKey(label ?? "", panel) ||
          /, and the like/.test(panel?.querySelector(".key")?.textContent ?? "");
        if (!isExplained) labels.push(`${label} (${data.dataset.of})`);
      }
      for (const title of document.querySelectorAll("th.n:not(:first-child)")) {
        const panel = title.closest("figure");
        const parts = title.textContent.split(", ");
        const isPlain =
          /^(old|new)$/.test(title.textContent) || explains(panel, "figcaption .meaning");
        if (!isPlain && ![title.textContent, ...parts].some((part) => isInKey(part, panel)))
          labels.push(title.textContent);
      }
      for (const chart of document.querySelectorAll(".chart")) {
        if (!explains(chart, "figcaption :is(.meaning, .note)"))
          labels.push(chart.querySelector("h3")?.textContent);
      }
      return labels;
    });
    assert.deepEqual(unexplained, []);
    // An id may stand in small print, in a command or in a finding, for those who edit the design.
    const prose = await page.evaluate(() => {
      const copy = /** @type {HTMLElement} */ (document.body.cloneNode(true));
      const typed = "script, code, small, .drawing, .origin, .origin ~ *, [data-noun=edits], title";
      copy.querySelectorAll(typed).forEach((one) => one.remove());
      copy.querySelectorAll("*").forEach((one) => one.append(" "));
      return copy.textContent;
    });
    assert.deepEqual(prose.match(/.{0,30}\b(keen_eye|u[1-7])\b.{0,30}/g), null);
  });

  test(`${name}: print shows every row and column, whatever is folded or filtered`, async () => {
    await page.setViewportSize({ width: 718, height: 1000 }); // A4 within its margins
    for (const box of await page.getByRole("searchbox").all()) await box.fill("no such row");
    await page.emulateMedia({ media: "print" });
    const lost = await page.evaluate(() =>
      [...document.querySelectorAll("td, .drawing svg, .meaning, .key")]
        .filter((one) => {
          const { left, right } = one.getBoundingClientRect();
          return !one.checkVisibility() || left < 0 || right > innerWidth;
        })
        .map((one) => one.textContent),
    );
    assert.deepEqual(lost.slice(0, 5), []);
    const clipped = await page
      .locator(".scroll")
      .evaluateAll(
        (boxes) => boxes.filter((box) => getComputedStyle(box).overflow !== "visible").length,
      );
    assert.equal(clipped, 0);
    await page.close();
  });
}

test("a diff draws a value on an axis of numbers, and a share on one of percentages", () => {
  const charts = contentsOf("diff.html").split('class="panel chart"').slice(1);
  const isPercent = (/** @type {string} */ title) =>
    charts
      .find((chart) => chart.includes(`<h3>${title}</h3>`))
      ?.split("</g>")[0]
      .includes("%</text>");
  assert.deepEqual([isPercent("value so far"), isPercent("offers with a rare")], [false, true]);
});
