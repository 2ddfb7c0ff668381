// What surrounds the text of the book: its search, its questions, and parts too wide for a phone.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { cargoRun, repository, withPage } from "./launch.js";

/** @import { Page } from "playwright-core" */

if (!process.env.BOOK) cargoRun("book");
const book = process.env.BOOK ?? join(repository, "book", "book");
const phone = { viewport: { width: 390, height: 800 } };

/** @type {(name: string) => string} */
const address = (name) => pathToFileURL(join(book, name)).href;

/** @type {(page: Page, name: string) => Promise<void>} */
const findsChapter = (page, name) =>
  page.locator(`#mdbook-searchresults a[href*='${name}.html']`).first().waitFor();

test("the search finds numbers, keywords, operators and words inside code", () =>
  withPage(join(book, "index.html"), async (page) => {
    await page.keyboard.press("s");
    for (const [query, chapter] of [
      ["7040", "magic-search"],
      ["7,040", "magic-search"],
      ["275305224", "census"],
      ["92", "symmetry"],
      ["let", "rust"],
      ["while", "getting-started"],
      ["else if", "siamese"],
      ["rem_euclid", "siamese"],
      ["euclid", "siamese"],
      ["is_multiple_of", "any-order"],
      ["%", "siamese"],
      ["how do I undo a choice?", "scheme"],
    ]) {
      await page.locator("#mdbook-searchbar").fill(query);
      await page.keyboard.press("End");
      await page.getByText(`for '${query}'`).waitFor();
      const links = page.locator(`#mdbook-searchresults a[href*='${chapter}.html']`);
      assert.ok(await links.count(), `${query} does not find ${chapter}`);
    }
  }));

test("a number that was found is marked, and Back shows the results again", () =>
  withPage(join(book, "index.html"), async (page) => {
    await page.goto(`${address("index.html")}?search=7040`);
    assert.match(await page.locator(".teaser em").first().innerText(), /7,040/);
    await page.locator("#mdbook-searchresults a").first().click();
    assert.equal(await page.locator("main mark").first().textContent(), "7,040");

    // The index may arrive before the script that corrects it.
    await page.route("**/theme/search*.js", async (route) => {
      await page.getByText("No search results").waitFor();
      await route.continue();
    });
    await page.goBack();
    await findsChapter(page, "magic-search");
  }));

test("arriving from a search leaves diagrams and formulas as they were", () =>
  withPage(join(book, "index.html"), async (page) => {
    const drawn = () =>
      page.locator("main :is(svg, math)").evaluateAll((all) => all.map((part) => part.innerHTML));
    for (const [name, words] of [
      ["index.html", "search%20queens"],
      ["scheme.html", "dead%20end"],
      ["queens-programs.html", "lists%20k"],
    ]) {
      await page.goto(address(name));
      const before = await drawn();
      await page.goto(`${address(name)}?highlight=${words}`);
      assert.ok(await page.locator("main p mark").count());
      assert.deepEqual(await drawn(), before);
      // mdBook marks the words again after a jump within the page.
      await page.locator("main h2 a").first().click();
      assert.deepEqual(await drawn(), before);
    }
  }));

test("a new choice takes the old verdict away", () =>
  withPage(join(book, "scheme.html"), async (page) => {
    const quiz = page.locator(".quiz").first();
    await quiz.locator(".mistaken label").first().click();
    for (const next of [".correct label", ".mistaken label"]) {
      await quiz.getByRole("button", { name: "Check" }).click();
      assert.ok(await quiz.locator(".why:visible").count());
      await quiz.locator(next).first().click();
      assert.equal(await quiz.locator(".why:visible").count(), 0);
      assert.equal(await quiz.getByRole("status").textContent(), "");
    }
  }));

test("arrow keys turn the page, but not from a question or from something that scrolls", () =>
  withPage(
    join(book, "scheme.html"),
    async (page) => {
      const parts = [".check button", ".question", ".predict summary", "code.more-right"];
      for (const part of parts) {
        await page.locator(part).first().click();
        for (const key of ["ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
      }
      await page.locator("code.more-left").waitFor();
      assert.equal(page.url(), address("scheme.html"));

      await page.locator("main > p").first().click();
      await page.keyboard.press("ArrowRight");
      await page.waitForURL(address("queens.html"));
    },
    phone,
  ));

test("on a phone, whatever is cut off has a sign, and nothing else has", () =>
  withPage(
    join(book, "index.html"),
    async (page) => {
      const names = readdirSync(book, { recursive: true, encoding: "utf8" });
      for (const name of names.filter((name) => /(?<!toc|print)\.html$/.test(name))) {
        await page.goto(address(name));
        const faults = await page.locator("main").evaluate(async (main) => {
          for (const answer of main.querySelectorAll("details")) answer.open = true;
          await document.fonts.ready;
          for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
          const parts = [...main.querySelectorAll(":not(.play *, svg, svg *, .spoken)")];
          const wrong = parts.filter((part) => {
            const clips = getComputedStyle(part).overflowX !== "visible";
            const sign = (part.closest("pre") ?? part).previousElementSibling;
            const hasSign = sign?.matches(".wide-sign") && sign.checkVisibility();
            return clips && part.scrollWidth - part.clientWidth > 1 !== Boolean(hasSign);
          });
          return wrong.map((part) => part.outerHTML.slice(0, 100));
        });
        assert.deepEqual(faults, [], name);
      }
    },
    phone,
  ));

test("a phone shows whole rows of numbers, and the whole tree of four queens", () =>
  withPage(
    join(book, "queens.html"),
    async (page) => {
      const numbers = page.locator(".table-wrapper", { hasText: "724" });
      for (const part of [numbers, page.locator(".scrolls:not(.play *)")]) {
        assert.equal(await part.evaluate((pane) => pane.scrollWidth - pane.clientWidth), 0);
      }
    },
    phone,
  ));
