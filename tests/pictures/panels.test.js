// Each trick's panel against its captions. The facts come from the cards on the page, from the
// design and from the replay that each side names, and never from the code that chose the hands.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { contentsOf, launchBrowser, perksim, root, save } from "./support.js";

/**
 * @typedef {{id: string, rank: number, rarity?: string, dead?: string}} Card
 * @typedef {{level: number, event: string, hand?: Card[], card: Card}} Event
 * @typedef {{hands: Event[], picks: Card[], owned: Set<string>}} Choice
 * @typedef {{id: string, name?: string, tags?: string[]}} Entry
 * @typedef {Awaited<ReturnType<typeof readPanels>>[0]["parts"][0]} Part
 * @typedef {Part["sides"][0]} Side
 */

const browser = await launchBrowser();
after(() => browser.close());
const tab = await browser.newPage();

/** @param {string} html */
function readPanels(html) {
  return tab.evaluate((source) => {
    /** @type {(parent: ParentNode, selector: string) => Element[]} */
    const all = (parent, selector) => [...parent.querySelectorAll(selector)];
    /** @type {(parent: ParentNode, selector: string) => string} */
    const text = (parent, selector) => parent.querySelector(selector)?.textContent ?? "";
    const readSide = (/** @type {Element} */ side) => ({
      caption: text(side, ".caption"),
      command: text(side, ".command"),
      figures: all(side, "data").map((data) => Number(data.getAttribute("value"))),
      rows: all(side, ".cards").map((row) => ({
        note: row.previousElementSibling?.textContent ?? "",
        cards: all(row, ".card").map((card) => ({
          name: text(card, "b"),
          rarity: text(card, ".badge"),
          marks: all(card, ".marks span").map((mark) => mark.textContent),
        })),
      })),
    });
    return all(new DOMParser().parseFromString(source, "text/html"), ".comparison").map((one) => ({
      title: one.querySelector("h3")?.firstChild?.textContent ?? "",
      parts: all(one, ".part").map((part) => ({
        conclusion: text(part, ".conclusion"),
        sides: all(part, ".side").map(readSide),
      })),
    }));
  }, html);
}

/** @param {string} command */
function wordsOf(command) {
  return (command.match(/'[^']*'|\S+/g) ?? []).map((word) => word.replace(/^'|'$/g, ""));
}

/** What `show` and `replay` say of a design. */
class Game {
  /** @param {string[]} words */
  constructor(words) {
    this.design = JSON.parse(perksim("show", ...words, "--format", "json"));
    /** @type {Entry[]} */
    const entries = [...this.design.upgrades, ...(this.design.skills ?? [])];
    this.entries = new Map(entries.map((entry) => [entry.id, entry]));
    const odds = this.design.rarities ?? {};
    const rarities = Array.isArray(odds) ? odds.map(({ id }) => id) : Object.keys(odds);
    const tier = this.design.pity?.rarity ?? (rarities.includes("rare") ? "rare" : rarities.at(-1));
    this.rares = rarities.slice(rarities.indexOf(tier));
  }

  name = (/** @type {Card} */ card) => this.entries.get(card.id)?.name ?? card.id;
  tags = (/** @type {string} */ id) => this.entries.get(id)?.tags ?? [];
  isRare = (/** @type {{rarity?: string}} */ card) => this.rares.includes(card.rarity ?? "");

  /**
   * The choices of the run that a side's command replays, and the place of the one that it shows.
   * @param {Side} side
   */
  replay(side) {
    const words = wordsOf(side.command);
    const { events, run } = JSON.parse(perksim(...words.slice(1), "--format", "json"));
    /** @type {Set<string>} */
    const owned = new Set(
      (this.design.start ?? []).map((/** @type {string} */ id) => id.split(":")[0]),
    );
    /** @type {Choice[]} */
    const choices = [];
    for (const event of /** @type {Event[]} */ (events)) {
      if (event.event === "offer") choices.push({ hands: [], picks: [], owned: new Set(owned) });
      if (event.hand?.length) choices.at(-1)?.hands.push(event);
      if (event.event === "pick") choices.at(-1)?.picks.push(event.card);
      if (/^(pick|buy)$/.test(event.event) && !event.card.dead) owned.add(event.card.id);
    }
    const [, shownRun, level] = /^Run (\d+), level (\d+)/.exec(side.rows[0].note) ?? [];
    assert.equal(Number(shownRun), run);
    const isShown = (/** @type {Event} */ { hand, level: at }) =>
      at === Number(level) && this.faces(hand ?? []) === facesOf(side.rows[0]);
    const index = choices.findIndex((choice) => choice.hands.some(isShown));
    assert.ok(index >= 0, `${side.command} has no hand ${facesOf(side.rows[0])}`);
    return { choices, index, choice: choices[index] };
  }

  /** @param {Card[]} hand */
  faces(hand) {
    return hand.map((card) => `${card.rarity ?? "fallback"} ${this.name(card)}`).join(", ");
  }
}

/** @param {Side["rows"][0]} row */
function facesOf(row) {
  return row.cards.map((card) => `${card.rarity} ${card.name}`).join(", ");
}

/** @param {string} list "a, b and c" */
const itemsOf = (list) => list.split(/, | and /);

/**
 * Holds a caption about one hand to the truth, and returns how many cards it speaks of.
 * @param {Game} game
 * @param {Side} side
 */
function checkHand(game, side) {
  const { choice } = game.replay(side);
  const hand = choice.hands[0].hand ?? [];
  const { cards } = side.rows[0];
  const names = cards.map((card) => card.name);
  if (/shows up/.test(side.caption)) {
    const repeats = names.length - new Set(names).size;
    if (side.caption === "No card shows up twice.") assert.equal(repeats, 0);
    else {
      const said = /^(.*) shows up (?:twice|(\d+) times)\.$/.exec(side.caption) ?? [];
      assert.equal(names.filter((name) => name === said[1]).length, Number(said[2] ?? 2));
    }
    return repeats;
  }
  if (/(does something|do nothing)\.$/.test(side.caption)) {
    const named = /^(.*) would do nothing\.$/.exec(side.caption)?.[1];
    const dead = [...new Set(hand.filter((card) => card.dead).map(game.name))];
    assert.deepEqual(named ? itemsOf(named) : [], dead);
    assert.deepEqual(
      cards.map((card) => card.marks.includes("dead")),
      hand.map((card) => Boolean(card.dead)),
    );
    return dead.length;
  }
  const said =
    /^(?:This card|(None|All|\d+) of these (\d+) cards) (is not|does not|is|are|) ?(.*)\.$/.exec(
      side.caption,
    );
  assert.ok(said, `no test reads the caption "${side.caption}"`);
  const [, some, size = "1", verb, what] = said;
  const claimed = { None: 0, All: cards.length }[some] ?? Number(some ?? !verb.endsWith("not"));
  const ownedTags = [...choice.owned].flatMap(game.tags);
  /** @type {(card: Card) => boolean} */
  let holds = (card) => game.name(card) === what;
  if (/^shares? a tag/.test(what))
    holds = ({ id }) => game.tags(id).some((tag) => ownedTags.includes(tag));
  if (what === "already owned") holds = ({ id }) => choice.owned.has(id);
  if (what === game.rares[0] + (game.rares.length > 1 ? " or better" : "")) holds = game.isRare;
  assert.equal(Number(size), cards.length);
  assert.equal(hand.filter(holds).length, claimed, side.caption);
  return claimed;
}

/**
 * @param {Game} game
 * @param {Part} part
 */
function checkContrast(game, { conclusion, sides: [on, off] }) {
  const gap = checkHand(game, on) - checkHand(game, off);
  assert.notEqual(gap, 0);
  assert.equal(Math.sign(gap), Math.sign(on.figures[0] - off.figures[0]), conclusion);
  const place = (/** @type {Side} */ side) => /^Run \d+, level \d+/.exec(side.rows[0].note)?.[0];
  assert.equal(place(on), place(off));
}

/**
 * @param {Game} game
 * @param {Part} part
 */
function checkReroll(game, { conclusion, sides: [on, off] }) {
  assert.match(conclusion, /follows a player who \w+ \w+/);
  assert.doesNotMatch(conclusion, /--policy|(greedy|synergy|random) player|build:|player:/);
  assert.deepEqual(
    [facesOf(on.rows[0]), on.rows[0].note],
    [facesOf(off.rows[0]), off.rows[0].note],
  );
  assert.deepEqual([on.rows.length, off.rows.length], [2, 1]);
  for (const side of [on, off]) {
    const { hands, picks } = game.replay(side).choice;
    const last = side.rows[side.rows.length - 1];
    assert.equal(facesOf(last), game.faces(hands[hands.length - 1].hand ?? []));
    const taken = /takes (.*)\.$/.exec(side.caption)?.[1] ?? "";
    assert.deepEqual(taken === "nothing" ? [] : itemsOf(taken), picks.map(game.name));
    const marked = last.cards.filter((card) => card.marks.includes("taken"));
    assert.deepEqual(marked.map((card) => card.name).sort(), picks.map(game.name).sort());
    const times = /rerolls (\w+)/.exec(last.note)?.[1] ?? "0";
    const steps = (/** @type {string} */ kind) => hands.filter(({ event }) => event === kind);
    assert.equal({ once: 1, twice: 2 }[times] ?? Number(times), steps("reroll").length);
    assert.equal(
      /banishes (.*?)(?: and rerolls|, and now)/.exec(last.note)?.[1],
      steps("banish").map(({ card }) => game.name(card))[0],
    );
  }
}

/**
 * @param {Game} game
 * @param {Part} part
 */
function checkPity(game, { conclusion, sides }) {
  const [, runs, ...lengths] =
    /worst drought in (\d+) runs from (\d+) choices to (\d+)/.exec(conclusion) ?? [];
  assert.deepEqual(lengths.reverse().map(Number), [sides[0].figures[0], sides[1].figures[0]]);
  assert.ok(sides[0].figures[0] < sides[1].figures[0]);
  for (const side of sides) {
    const { choices, index } = game.replay(side);
    const showedRare = choices.map(({ hands }) =>
      hands.some(({ hand }) => hand?.some(game.isRare)),
    );
    const ender = /is offered (.*) after/.exec(side.caption)?.[1];
    const before = showedRare.slice(0, ender ? index : index + 1);
    const length = before.length - before.lastIndexOf(true) - 1;
    assert.equal(Number(/(\d+) choices? with no/.exec(side.caption)?.[1]), length);
    assert.equal(side.rows[0].cards.find(game.isRare)?.name, ender);
    // No run of the same game has a longer one.
    const words = wordsOf(side.command);
    const options = [...words.slice(2, words.indexOf("--run")), "--runs", runs, "--format", "json"];
    const report = JSON.parse(perksim("run", "--metric", "rare_gap.max", ...options));
    assert.equal(report.scenarios[0].metrics["rare_gap.max"].value, length);
  }
}

const tricks = ["pick-three", "rarity-weights", "synergy", "reroll-banish", "no-dead-picks"];
const allOff = tricks.flatMap((trick) => ["--set", `tricks.${trick}=false`]);
const weights = [1, 2, 9, 30].map((weight) => ({ id: `w${weight}`, weight }));

/**
 * The words that name each design, and the fewest pairs of hands that its page must show.
 * @type {Record<string, [string[], number]>}
 */
const designs = {
  demo: [[":demo"], 7],
  "demo with every trick off": [[":demo", ...allOff], 6],
  "demo with pity for uncommon cards": [
    [":demo", "--set", "pity.rarity=uncommon", "--set", "pity.guarantee=2"],
    7,
  ],
  "weights and no rarities": [[save("weights.json", { owned_chance: 0.9, upgrades: weights })], 2],
};
for (const file of readdirSync(path.join(root, "data/examples"))) {
  const { upgrades } = JSON.parse(
    perksim("show", path.join(root, "data/examples", file), "--format", "json"),
  );
  if (upgrades?.length)
    designs[file] = [[save(file, contentsOf(path.join(root, "data/examples", file)))], 4];
}

for (const [name, [words, fewest]] of Object.entries(designs)) {
  test(`${name}: each trick has a panel, and its captions are true of its hands`, async () => {
    const game = new Game(words);
    const panels = await readPanels(perksim("run", ...words, "--runs", "500", "--format", "html"));
    assert.deepEqual(panels.map((panel) => panel.title).slice(-tricks.length), tricks);
    let pairs = 0;
    for (const { title, parts } of panels) {
      const isOff = game.design.tricks[title] === false;
      assert.equal(parts[0].conclusion.startsWith("The design has this trick off."), isOff);
      if (title === "rarity-weights") assert.match(parts[1].conclusion, /^Pity is \w+/);
      for (const part of parts) {
        const ends = part.sides.flatMap((side) => side.rows.slice(-1));
        if (ends.length === 0) continue;
        const [one, other] = ends.map((row) => itemsOf(facesOf(row)).sort());
        assert.notDeepEqual(one, other, `${title} shows equal hands`);
        if (part !== parts[0]) checkPity(game, part);
        else (title === "reroll-banish" ? checkReroll : checkContrast)(game, part);
        pairs += 1;
      }
    }
    assert.ok(pairs >= fewest, `only ${pairs} pairs of hands`);
  });
}
