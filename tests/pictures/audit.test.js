// The page of an audit, as text and as geometry, against the JSON of the same command.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launchBrowser, open, perksim, samplePages, writePage } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

const words = samplePages().faults;
const json = JSON.parse(perksim(...words, "--format", "json"));
const { page } = await open(browser, writePage("faults", words));

/**
 * The heights of the dots of each series, read off the chart's own axis.
 * @param {string} title
 */
function dotsOf(title) {
  const chart = page.locator(".chart", { has: page.getByText(title, { exact: true }) });
  return chart.evaluate((figure) => {
    const at = (/** @type {Element} */ one, /** @type {string} */ name) =>
      parseFloat(one.getAttribute(name) ?? "");
    const ticks = [...figure.querySelectorAll(".y-axis text")];
    const [low, high] = [ticks[0], ticks[ticks.length - 1]];
    const [least, most] = [low, high].map((tick) => parseFloat(tick.textContent.replace(/,/g, "")));
    const dots = (/** @type {string} */ series) =>
      [...figure.querySelectorAll(`.plot g.${series} circle`)].map(
        (dot) =>
          least +
          ((most - least) * (at(dot, "cy") - at(low, "y"))) / (at(high, "y") - at(low, "y")),
      );
    return { shown: dots("s0"), expected: dots("muted") };
  });
}

test("each source's chart has the shares of the JSON", async () => {
  assert.equal(Object.keys(json.sources).length, 2);
  for (const [id, source] of Object.entries(json.sources)) {
    /** @type {{shown: number, expected: number}[]} */
    const rarities = Object.values(source.rarities);
    const cards = rarities.reduce((sum, rarity) => sum + rarity.shown, 0);
    const dots = await dotsOf(`From ${id}`);
    rarities.forEach((rarity, i) => {
      assert.ok(Math.abs(dots.shown[i] - (100 * rarity.shown) / cards) < 0.2, id);
      assert.ok(Math.abs(dots.expected[i] - (100 * rarity.expected) / cards) < 0.2, id);
    });
  }
});

test("the pity chart reads out the counts of the JSON", async () => {
  // The page's script takes these texts out of the chart.
  const still = await open(browser, "faults.html", { javaScriptEnabled: false });
  const chart = still.page.locator(".chart", { hasText: "pity counter" });
  const readouts = await chart.locator(".hover title").allTextContents();
  assert.ok(readouts.length > 5);
  for (const readout of readouts) {
    const [misses, rare, draws] = readout.replace(/(\d),(\d)/g, "$1$2").match(/-?\d+/g) ?? [];
    const point = json.pity.find((/** @type {any} */ one) => one.misses === Number(misses));
    assert.deepEqual([Number(rare), Number(draws)], [point.rare, point.draws].map(Math.round));
  }
});

test("the table has every card's counts, and each finding is listed", async () => {
  const table = page.locator("[data-noun=cards]");
  await table.getByRole("searchbox").fill("keen-eye");
  const cells = await table.locator("tbody tr:not([hidden]) td").allTextContents();
  const card = json.upgrades["keen-eye"];
  assert.deepEqual(
    cells.slice(3).map((cell) => Number(cell.replace(/,/g, ""))),
    [card.picked, card.on_offer, card.shown, Math.round(card.expected)],
  );
  assert.equal(await table.locator("tbody tr").count(), Object.keys(json.upgrades).length);
  const codes = await page.locator(".origin .bad").allTextContents();
  assert.ok(codes.includes("dead-card") && codes.includes("pity-odds"), `${codes}`);
  assert.equal(codes.length, json.findings.length);
});
