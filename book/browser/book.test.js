// Reads the built book as a student would: every page, every figure, a quiz and a prediction.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { cargoRun, repository, withPage } from "./launch.js";

/** @import { BrowserContextOptions, Locator, Page } from "playwright-core" */

// BOOK names a copy that is built already, such as the students' one.
if (!process.env.BOOK) cargoRun("book");
const book = process.env.BOOK ?? join(repository, "book", "book");
const pages = readdirSync(book, { recursive: true, encoding: "utf8" }).filter(
  (name) => name.endsWith(".html") && name !== "toc.html",
);

/**
 * Opens the first chapter that holds `markup`, and hands over the first match of `selector`.
 * @param {string} markup
 * @param {string} selector
 * @param {(part: Locator, page: Page) => Promise<void>} use
 * @param {BrowserContextOptions} [options]
 */
function withPart(markup, selector, use, options) {
  const holds = (/** @type {string} */ name) =>
    readFileSync(join(book, name), "utf8").includes(markup);
  const name = pages.find((name) => name !== "print.html" && holds(name));
  assert.ok(name, `no page holds ${markup}`);
  return withPage(join(book, name), (page) => use(page.locator(selector).first(), page), options);
}

/** @type {(name: string, use: (figure: Locator, page: Page) => Promise<void>, options?: BrowserContextOptions) => Promise<void>} */
const withFigure = (name, use, options) =>
  withPart(`data-figure="${name}"`, `[data-figure="${name}"]`, use, options);

/** @type {(part: Locator, name: string) => Locator} */
const button = (part, name) => part.getByRole("button", { name, exact: true });

/** @type {(figure: Locator, selector: string) => Locator} */
const shown = (figure, selector) => figure.locator(`.stage ${selector}:not(.off)`);

/** @type {(figure: Locator) => Promise<string>} */
const narration = (figure) => shown(figure, ".narration").innerText();

/** @type {(figure: Locator, label: string) => Promise<unknown>} */
const choose = (figure, label) => figure.getByRole("combobox").first().selectOption({ label });

describe("every page loads cleanly and fits a phone", () => {
  for (const name of pages) {
    test(name, () =>
      withPage(
        join(book, name),
        async (page) => {
          const content = page.locator("#mdbook-content");
          assert.ok(await content.locator("h1").first().isVisible());
          assert.equal(await content.evaluate((pane) => pane.scrollWidth - pane.clientWidth), 0);
          assert.equal(await page.locator(".play:not(.running)").count(), 0);
        },
        { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
      ),
    );
  }
});

test("the queens stepper replays the search forwards and backwards", () =>
  withFigure("queens", async (figure) => {
    for (let step = 0; step < 3; step++) await button(figure, "Forward").click();
    assert.equal(await narration(figure), "Row 1, column 2. Rejected: j − k = 1 is taken.");
    assert.equal(await figure.getByRole("status").textContent(), await narration(figure));
    assert.deepEqual(await shown(figure, ".taken:not(.hit)").allTextContents(), ["1", "1", "1"]);
    assert.equal(await shown(figure, ".node").count(), 3);
    await button(figure, "Back").click();
    assert.match(await narration(figure), /Rejected: j = 1 is taken/);
    assert.equal(await shown(figure, ".node").count(), 2);

    const firsts = ["2 4 1 3", "1 3 5 2 4", "2 4 6 1 3 5", "1 3 5 7 2 4 6", "1 5 8 6 3 7 2 4"];
    for (const [index, first] of firsts.entries()) {
      await choose(figure, `${index + 4} queens`);
      assert.equal(await shown(figure, ".queen").count(), 0);
      await button(figure, "End").click();
      assert.match(await narration(figure), new RegExp(`: ${first} is the first solution`));
      assert.equal(await shown(figure, ".queen").count(), index + 4);
    }
    assert.deepEqual(await figure.locator(".stage .tallies b").allInnerTexts(), ["876", "113"]);
  }));

test("a stepper works by keyboard, and its arrow keys do not turn the page", () =>
  withFigure("queens", async (figure, page) => {
    const address = page.url();
    await figure.getByRole("combobox").first().focus();
    for (const [key, position] of [
      ["Tab", 0],
      ["ArrowRight", 1],
      ["ArrowRight", 2],
      ["ArrowLeft", 1],
      ["End", 30],
      ["ArrowRight", 30],
      ["Home", 0],
      ["Tab", 0],
      ["Tab", 0],
      ["Tab", 0],
      ["Enter", 1],
      ["Tab", 1],
      ["Tab", 1],
      ["ArrowRight", 2],
    ]) {
      await page.keyboard.press(String(key));
      assert.equal(await figure.locator(".position").innerText(), `${position} / 30`);
    }
    assert.equal(page.url(), address);
  }));

test("a stepper plays, pauses, and stops at the end or on a change of scene", () =>
  withFigure("queens", async (figure, page) => {
    const position = () => figure.getByRole("slider").inputValue();
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    await button(figure, "Play").click();
    await page.clock.runFor(2000);
    await button(figure, "Pause").click();
    await page.clock.runFor(2000);
    assert.equal(await position(), "2");

    await button(figure, "Play").click();
    await page.clock.runFor(60_000);
    assert.equal(await position(), "30");

    await button(figure, "Play").click();
    await choose(figure, "5 queens");
    await page.clock.runFor(2000);
    assert.equal(await position(), "0");
  }));

test("the attack board shows attacks, clashes and a solution", () =>
  withFigure("attacks", async (figure, page) => {
    await button(figure, "Row 0, column 1, safe").click();
    assert.equal(await figure.getByRole("button", { name: "attacked" }).count(), 21);
    await button(figure, "Row 7, column 8, attacked").click();
    assert.match(await narration(figure), /2 queens are under attack/);
    await button(figure, "Clear the board").click();
    assert.match(await narration(figure), /Queens: 0 of 8. Safe squares left: 64/);

    await choose(figure, "4 × 4");
    await button(figure, "Clear the board").focus();
    const keys =
      "Tab Up Right Enter Down Right Right Right Space Down Left Left Left Enter Down Right Right Enter";
    for (const key of keys.split(" "))
      await page.keyboard.press(key.replace(/Up|Down|Left|Right/, "Arrow$&"));
    assert.match(await narration(figure), /Solved: 4 queens/);
  }));

test("the symmetries compose, and a symmetric solution repeats", () =>
  withFigure("symmetries", async (figure, page) => {
    await button(figure, "Mirror").click();
    assert.match(await narration(figure), /^8 4 1 3 6 2 7 5 \(mirror\)/);
    await button(figure, "Start again").click();
    // A turn between two mirrorings is a turn the other way.
    for (const move of ["Mirror", "Turn 90°", "Mirror"]) await button(figure, move).press("Enter");
    assert.match(await narration(figure), /\(270°\)/);

    await choose(figure, "3 5 2 8 1 7 4 6");
    await figure.locator(".stage .image").nth(2).focus();
    await page.keyboard.press("Space");
    assert.match(await narration(figure), /^3 5 2 8 1 7 4 6 \(180°\)\. These are the same queens/);
    assert.equal(await shown(figure, ".repeat").count(), 4);
  }));

test("the siamese walk wraps, steps down and ends magic", () =>
  withFigure("siamese", async (figure, page) => {
    await choose(figure, "3 × 3");
    await button(figure, "Forward").focus();
    for (const words of [
      /2 goes in row 2, column 2.*top/,
      /3 goes in row 1, column 0.*right/,
      /4 .*taken/,
    ]) {
      await page.keyboard.press("ArrowRight");
      assert.match(await narration(figure), words);
    }
    await choose(figure, "9 × 9");
    await button(figure, "End").click();
    assert.deepEqual(await shown(figure, ".total.right").allTextContents(), Array(20).fill("369"));
  }));

test("both conventions of the complement mask bring every sum to the constant", () =>
  withFigure("complements", async (figure, page) => {
    for (const [scene, firstStep, sums] of /** @type {[string, RegExp, string[]][]} */ ([
      ["4 × 4, keep the diagonals", /^2 becomes 17 − 2 = 15/, Array(10).fill("34")],
      ["4 × 4, complement the diagonals", /^1 becomes 17 − 1 = 16/, Array(10).fill("34")],
      ["8 × 8, keep the diagonals", /^2 becomes 65 − 2 = 63/, Array(18).fill("260")],
    ])) {
      await choose(figure, scene);
      await button(figure, "Start").press("Home");
      assert.equal(await shown(figure, ".total.right").count(), 2);
      await button(figure, "Forward").click();
      assert.match(await narration(figure), firstStep);
      await page.keyboard.press("End");
      assert.deepEqual(await shown(figure, ".total").allTextContents(), sums);
    }
  }));

test("a change of convention keeps the step, and a change of order does not", () =>
  withFigure("complements", async (figure) => {
    for (let step = 0; step < 3; step++) await button(figure, "Forward").click();
    await choose(figure, "4 × 4, complement the diagonals");
    assert.match(await narration(figure), /^6 becomes 17 − 6 = 11/);
    await choose(figure, "8 × 8, keep the diagonals");
    assert.equal(await figure.getByRole("slider").inputValue(), "0");
  }));

test("the speed can change during play", () =>
  withFigure("queens", async (figure, page) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    await button(figure, "Play").click();
    await figure.getByLabel("Speed").selectOption("4");
    await page.clock.runFor(2000);
    assert.equal(await figure.getByRole("slider").inputValue(), "8");
  }));

test("after Back, a figure's menu names the scene that it shows", () =>
  withFigure("complements", async (figure, page) => {
    await choose(figure, "4 × 4, complement the diagonals");
    await page.goto(new URL("index.html", page.url()).href);
    await page.goBack();
    const keeps = /keep/.test(await figure.getByRole("combobox").first().inputValue());
    assert.equal(/unshaded/.test(await narration(figure)), keeps);
  }));

test("on a phone, the buttons and the whole four-queens tree share the screen", () =>
  withFigure(
    "queens",
    async (figure) => {
      await button(figure, "End").click();
      const pane = figure.locator(".stage .scrolls");
      assert.equal(await pane.evaluate((tree) => tree.scrollWidth - tree.clientWidth), 0);
      const [top, tree] = [await button(figure, "End").boundingBox(), await pane.boundingBox()];
      assert.ok(top && tree && tree.y + tree.height - top.y < 560);
    },
    { viewport: { width: 390, height: 664 } },
  ));

test("the general search ends on the first chain", () =>
  withFigure("chains", async (figure) => {
    await button(figure, "End").click();
    assert.match(await narration(figure), /is_complete\(\) is true\s+Applied: 1 4 3 2 5/);
  }));

test("the magic search ends on the first square, or finds that there is none", () =>
  withFigure("magic", async (figure) => {
    await choose(figure, "nothing");
    await button(figure, "End").click();
    assert.equal((await shown(figure, ".node.standing").allTextContents()).length, 9);
    assert.match(await narration(figure), /it is magic/);
    await choose(figure, "1, 5 and 9");
    await button(figure, "End").click();
    assert.match(await narration(figure), /no magic square has these cells/);
  }));

const FIGURES = ["queens", "attacks", "symmetries", "siamese", "complements", "chains", "magic"];

for (const name of FIGURES) {
  test(`after a click on the picture of ${name}, an arrow key stays in the chapter`, () =>
    withFigure(name, async (figure, page) => {
      const address = page.url();
      await figure.locator(".stage svg:visible").first().click();
      await page.keyboard.press("ArrowRight");
      await page.waitForTimeout(200);
      assert.equal(page.url(), address);
    }));

  /** @param {Locator} figure */
  const showsItsStill = async (figure) => {
    assert.ok(await figure.locator(".still").getByRole("img").first().isVisible());
    assert.equal(await figure.getByRole("button").count(), 0);
  };
  test(`${name} leaves a picture without scripts`, () =>
    withFigure(name, showsItsStill, { javaScriptEnabled: false }));
  test(`${name} leaves a picture in print`, () =>
    withFigure(name, async (figure, page) => {
      assert.ok(await figure.locator(".still").isHidden());
      await page.emulateMedia({ media: "print" });
      await showsItsStill(figure);
    }));
}

test("a quiz explains a wrong answer, then confirms the right one", () =>
  withPart("box quiz", ".quiz", async (quiz, page) => {
    const explanations = quiz.locator(".why:visible");
    const widths = await quiz
      .locator(".choice")
      .evaluateAll((all) => all.map((c) => c.clientWidth));
    assert.equal(new Set(widths).size, 1, "the layout gives the answer away");
    await button(quiz, "Check").click();
    assert.match(await quiz.getByRole("status").innerText(), /Choose an answer/);
    await quiz.locator(".mistaken label").first().click();
    assert.equal(await explanations.count(), 0);
    await button(quiz, "Check").click();
    assert.match(await explanations.innerText(), /^Not so\. \S/);

    const address = page.url();
    await quiz.locator(":checked").focus();
    const options = await quiz.getByRole("radio").count();
    for (let i = 0; i < options && !(await quiz.locator(".correct input").isChecked()); i++) {
      await page.keyboard.press("ArrowRight");
    }
    await page.keyboard.press("Enter");
    assert.match(await quiz.getByRole("status").innerText(), /Well done/);
    assert.equal(await explanations.count(), options);
    assert.equal(page.url(), address);
  }));

test("a quiz works without scripts, and prints its explanations", () =>
  withPart(
    "box quiz",
    ".quiz",
    async (quiz, page) => {
      await quiz.locator(".correct input").press("Space");
      assert.match(await quiz.locator(".why:visible").innerText(), /^Right\./);
      await page.emulateMedia({ media: "print" });
      assert.equal(
        await quiz.locator(".why:visible").count(),
        await quiz.getByRole("radio").count(),
      );
    },
    { javaScriptEnabled: false },
  ));

test("a prediction keeps its answer folded until asked", () =>
  withPart("box predict", ".predict", async (prediction) => {
    const answer = prediction.locator("details > :not(summary)").first();
    assert.ok(await answer.isHidden());
    await prediction.locator("summary").press("Enter");
    assert.ok(await answer.isVisible());
  }));

test("the search finds a chapter with no server", () =>
  withPage(join(book, "index.html"), async (page) => {
    await page.keyboard.press("s");
    await page.locator("#mdbook-searchbar").pressSequentially("siamese");
    await page.locator("#mdbook-searchresults a[href*='siamese.html']").first().waitFor();
  }));
