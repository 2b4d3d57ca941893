// What a page shows, as text and as geometry, against the JSON of the same command.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { contentsOf, launchBrowser, open, perksim, samplePages, writePage } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {{value: number, low: number, high: number}} Metric */
/** @typedef {{metrics: Record<string, Metric>, rare_streaks: number[]}} Scenario */

const browser = await launchBrowser();
after(() => browser.close());
const commands = samplePages();

const pity = (/** @type {boolean} */ isOn) => ["--set", `pity=${isOn}`, "--scenario", "designed"];
const rerolling = ["designed", "without:reroll-banish"].map((id) => [
  "--policy",
  "synergy",
  "--scenario",
  id,
]);
/** @type {Record<string, string[][]>} */
const playedForPanels = { demo: [pity(false), ...rerolling], pool: [pity(true), ...rerolling] };

/**
 * The page, and the scenarios of its JSON by the names that `data-of` uses.
 * @param {string} name
 */
async function openWithJson(name) {
  const words = commands[name];
  const { page } = await open(browser, writePage(name, words));
  /** @type {Record<string, Scenario>} */
  const scenarios = {};
  const add = (/** @type {string} */ json, prefix = "") => {
    for (const [i, one] of JSON.parse(json).scenarios.entries()) scenarios[prefix + i] = one;
  };
  if (name === "diff") {
    add(contentsOf("old.json"), "old:");
    add(contentsOf("new.json"), "new:");
  } else {
    const all = words[0] === "sweep" ? [] : ["--scenario", "designed,plain,without:each"];
    add(perksim(...words, ...all, "--format", "json"));
    // The page plays these for its panels alone, and numbers them after the report's.
    for (const options of playedForPanels[name] ?? []) {
      const json = JSON.parse(perksim(...words, ...options, "--format", "json"));
      scenarios[Object.keys(scenarios).length] = json.scenarios[0];
    }
  }
  return { page, scenarios };
}

/** @type {Record<string, ReturnType<typeof openWithJson>>} */
const opened = {};
const pageAndJson = (/** @type {string} */ name) => (opened[name] ??= openWithJson(name));

/**
 * Whether "21.9%" or "<0.1%" is the number, to its last digit.
 * @param {string} text
 * @param {number} number
 */
function readsAs(text, number) {
  const exact = text.endsWith("%") ? 100 * number : number;
  const digits = text.replace(/[<>%,]|^level /g, "");
  if (/^[<>]/.test(text)) return text[0] === "<" ? exact < Number(digits) : exact > Number(digits);
  return Math.abs(exact - Number(digits)) <= 0.5000001 * 10 ** -(digits.split(".")[1] ?? "").length;
}

for (const name of ["demo", "pool", "tree", "curves", "names", "grid", "diff"]) {
  test(`${name}: every figure and interval is the JSON's`, async () => {
    const { page, scenarios } = await pageAndJson(name);
    const figures = await page.evaluate(() =>
      [...document.querySelectorAll("data")].map((data) => ({
        of: data.dataset.of ?? "",
        value: Number(data.value),
        text: data.textContent,
        interval: data.title,
      })),
    );
    assert.ok(figures.length >= 16, `only ${figures.length} figures`);
    for (const figure of figures) {
      const [scenario, metricName] = figure.of.split(" ");
      if (scenario.startsWith("played:")) {
        // diff played these runs itself, so neither report has the figure.
        assert.ok(readsAs(figure.text, figure.value), JSON.stringify(figure));
        continue;
      }
      const metric = scenarios[scenario].metrics[metricName];
      assert.equal(figure.value, metric.value, figure.of);
      assert.ok(readsAs(figure.text, metric.value), JSON.stringify(figure));
      if (metric.low === undefined) continue;
      // An interval of one value, as a percentile may have, is written as that value.
      const [low, high = low] = figure.interval.split(" to ");
      assert.ok(readsAs(low, metric.low) && readsAs(high, metric.high), JSON.stringify(figure));
    }
  });
}

/**
 * Reads each curve and histogram as a person would: its height on the screen against the labelled
 * grid lines. `pixel` is the value of one pixel.
 * @param {Page} page
 */
function readCharts(page) {
  return page.locator(".plot > svg > g:is([class^=s], [class^=t], .muted)").evaluateAll((groups) =>
    groups.map((group) => {
      const axis = /** @type {Element} */ (group.parentElement?.querySelector(".y-axis"));
      const ys = [...axis.querySelectorAll("line")].map((line) => line.getBoundingClientRect().y);
      const ticks = [...axis.querySelectorAll("text")].map(
        ({ textContent: text }) => parseFloat(text) / (text.endsWith("%") ? 100 : 1),
      );
      const pixel = (ticks[ticks.length - 1] - ticks[0]) / (ys[0] - ys[ys.length - 1]);
      const valueAt = (/** @type {number} */ y) => ticks[0] + (ys[0] - y) * pixel;
      const corners = (/** @type {string} */ selector) => {
        const path = /** @type {SVGPathElement | null} */ (group.querySelector(selector));
        return [...(path?.getAttribute("d") ?? "").matchAll(/(\d+) (\d+)/g)].map(([, x, y]) =>
          valueAt(new DOMPoint(+x, +y).matrixTransform(path?.getScreenCTM() ?? undefined).y),
        );
      };
      const columns = [...group.querySelectorAll("rect")].map((rect) =>
        valueAt(rect.getBoundingClientRect().top),
      );
      const metric = group.closest("figure")?.querySelector("code")?.textContent ?? "";
      const of = group.getAttribute("data-of") ?? "";
      return { of, metric, pixel, curve: corners(".curve"), band: corners(".band"), columns };
    }),
  );
}

/**
 * @param {number[]} read
 * @param {number[]} exact
 * @param {number} pixel
 */
function assertWithinPixel(read, exact, pixel) {
  assert.equal(read.length, exact.length);
  exact.forEach((value, i) =>
    assert.ok(Math.abs(read[i] - value) <= 1.1 * pixel, `${read[i]} for ${value}`),
  );
}

/**
 * @param {{curve: number[], band: number[], pixel: number}} chart
 * @param {Metric[]} metrics
 */
function assertCurve(chart, metrics) {
  assertWithinPixel(
    chart.curve,
    metrics.map((metric) => metric.value),
    chart.pixel,
  );
  const highs = metrics.map((metric) => metric.high ?? metric.value);
  const lows = metrics.map((metric) => metric.low ?? metric.value).reverse();
  assertWithinPixel(chart.band, [...highs, ...lows], chart.pixel);
}

test("the curves by level and the droughts are drawn where the JSON has them", async () => {
  const { page, scenarios } = await pageAndJson("demo");
  const charts = await readCharts(page);
  assert.ok(charts.length >= 13);
  for (const chart of charts) {
    const [index, pattern] = chart.of.split(" ");
    const { metrics, rare_streaks: streaks } = scenarios[index];
    if (pattern === "rare_streaks") {
      assertWithinPixel(
        chart.columns,
        streaks.filter(Boolean).map((runs) => runs / 2000),
        chart.pixel,
      );
    } else if (pattern === "level.*.value.mean") {
      const at = (/** @type {number} */ i, /** @type {string} */ figure) =>
        metrics[`level.${3 * (i + 1)}.value.${figure}`].value;
      assertCurve(
        chart,
        Array.from({ length: 10 }, (_, i) => ({
          value: at(i, "mean"),
          low: at(i, "p5"),
          high: at(i, "p95"),
        })),
      );
    } else {
      assertCurve(
        chart,
        Array.from({ length: 30 }, (_, i) => metrics[pattern.replace("*", `${i + 1}`)]),
      );
    }
  }
});

test("a grid's curves and heat maps put each point in its place", async () => {
  const { page, scenarios } = await pageAndJson("grid");
  // The JSON has the 7 steps for each of the 3 hand sizes. The first curve is drawn last.
  const steps = [0, 1, 2, 3, 4, 5, 6];
  const charts = await readCharts(page);
  assert.ok(charts.length >= 6);
  charts.forEach((chart, i) => {
    assertCurve(
      chart,
      steps.map((step) => scenarios[7 * (2 - (i % 3)) + step].metrics[chart.metric]),
    );
  });
  const map = page.locator(".heat").first();
  assert.deepEqual(await map.locator("th").allTextContents(), [
    "pity.step",
    "offer_size=2",
    "offer_size=3",
    "offer_size=4",
  ]);
  const sources = await map
    .locator("data")
    .evaluateAll((all) => all.map((one) => parseInt(one.dataset.of ?? "")));
  assert.deepEqual(
    sources,
    steps.flatMap((step) => [step, 7 + step, 14 + step]),
  );
});

test("the opening sentences give the JSON's numbers", async () => {
  const { page, scenarios } = await pageAndJson("demo");
  const answer = await page.locator(".answer").innerText();
  /** @type {[RegExp, number, string][]} */
  const claims = [
    [/With the tricks off, (\S+) did/, 1, "dead_offer_rate"],
    [/(\S+) of offers had at least one rare card/, 0, "rare_offer_rate"],
    [/(\d+) choices in a typical run/, 0, "rare_streak.p50"],
    [/(\d+) choices in the unluckiest/, 0, "rare_streak.max"],
    [/pyro in (\S+%)/, 0, "build.pyro.done_rate"],
  ];
  for (const [pattern, scenario, metric] of claims) {
    assert.ok(
      readsAs(pattern.exec(answer)?.[1] ?? "?", scenarios[scenario].metrics[metric].value),
      metric,
    );
  }
});
