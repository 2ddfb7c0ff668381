// Grades an invented class with the toy course, then uses the HTML report as an instructor would.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { cargoRun, repository, withPage } from "./launch.js";

/** @import { Page } from "playwright-core" */

const MARKUP = "</script><img src=x onerror=alert(1)><!--";
const HOSTILE_NAME = "<img src=x onerror=alert(1)>\"'&amp;";

const desk = mkdtempSync(join(tmpdir(), "report-"));
after(() => rmSync(desk, { recursive: true }));
const [course, submissions, out] = ["course", "class", "out"].map((name) => join(desk, name));
for (const part of ["exercises/kit", "exercises/Cargo.toml", "exercises/course.toml"]) {
  cpSync(join(repository, part), join(course, part), { recursive: true });
}
cpSync(join(repository, "grader/tests/toy"), course, { recursive: true });
const solution = readFileSync(join(course, "solutions/09_words/src/lib.rs"), "utf8");

/**
 * @param {string} student
 * @param {string} double The body of the function `double`.
 */
function submit(student, double) {
  const src = join(submissions, student, "09_words/src");
  mkdirSync(src, { recursive: true });
  writeFileSync(join(src, "lib.rs"), solution.replace("2 * x", double));
}

submit(HOSTILE_NAME, `panic!("${MARKUP} {x}")`);
submit("Núria", "std::process::exit(x)");
submit("Oriol", "std::process::exit(-x)");
for (let number = 100; number < 400; number++) submit(`student${number}`, "2 * x");
writeFileSync(join(submissions, "Pau.zip"), "not a zip");
mkdirSync(out);
writeFileSync(join(out, "overrides.toml"), `[[student]]\nid = "Oriol"\nmark = 7.5\nreason = "${MARKUP}"`);
cargoRun("grader", "--course", course, "grade", submissions, "--out", out);
const report = join(out, "report.html");

/** @param {Page} page */
const names = (page) => page.locator("#grid tbody tr:visible button").allTextContents();

test("markup in names, reasons, output and source stays text", () =>
  withPage(report, async (page) => {
    assert.ok((await page.locator("#overrides").innerText()).includes(MARKUP));
    await page.locator("#grid").getByRole("button", { name: HOSTILE_NAME }).click();
    assert.equal(await page.locator("#name").innerText(), HOSTILE_NAME);
    assert.ok((await page.locator("#feedback").innerText()).includes(MARKUP));
    const marked = await page.locator("#source mark").allTextContents();
    assert.deepEqual(marked, ["pub fn double(x: i32) -> i32 {", `    panic!("${MARKUP} {x}")`]);
    assert.equal(await page.locator("img").count(), 0);
  }));

test("the page's policy allows no request and no script but its own", () =>
  withPage(report, async (page) => {
    const policy = await page.locator("meta[http-equiv]").getAttribute("content");
    assert.match(policy ?? "", /^default-src 'none';.* script-src 'sha256-[^ ]+'$/);
  }));

test("the summary counts each student once, and leads to them", () =>
  withPage(report, async (page) => {
    const counts = await page.locator("#distribution button").allTextContents();
    assert.equal(counts.join(" "), "0 0 0 0 0 2 0 1 0 300");
    assert.match(await page.locator("#concerns").innerText(), /Not graded: 1\s+Pau:/);
    assert.match(await page.locator("#hardest li").first().innerText(), /^3 of 303 failed/);
    const diagnosis = page.locator("#diagnoses li").first();
    assert.match(await diagnosis.innerText(), /^2 students[^]*calls exit[^]*Teach again: \S+\.html/);
    await diagnosis.getByRole("button").click();
    assert.deepEqual(await names(page), ["Núria", "Oriol"]);
  }));

test("sorting and searching reach the rows that are not shown at first", () =>
  withPage(report, async (page) => {
    assert.equal((await names(page)).length, 250);
    await page.getByRole("searchbox").fill("student399");
    assert.deepEqual(await names(page), ["student399"]);
    await page.getByRole("button", { name: "Show all" }).click();
    assert.equal((await names(page)).length, 304);
    await page.getByRole("button", { name: "Total" }).click();
    assert.deepEqual((await names(page)).slice(0, 4), ["Pau", HOSTILE_NAME, "Núria", "Oriol"]);
  }));

test("students open, follow one another and close by keyboard", () =>
  withPage(report, async (page) => {
    await page.getByRole("searchbox").fill("uri");
    assert.deepEqual(await names(page), ["Núria"]);
    await page.getByRole("searchbox").fill("ri");
    for (const key of ["Tab", "Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    assert.equal(await page.locator("#name").innerText(), "Núria");
    for (const key of ["Shift+Tab", "Enter"]) await page.keyboard.press(key);
    assert.match(await page.locator("#notes").innerText(), /set this mark in place of 5/);
    await page.keyboard.press("Escape");
    await page.locator("#grid button:focus", { hasText: "Oriol" }).waitFor();
  }));

test("a student who is not graded has the cause and no mark, on a phone too", () =>
  withPage(
    report,
    async (page) => {
      assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth), 360);
      await page.locator("#grid").getByRole("button", { name: "Pau" }).click();
      assert.equal(await page.locator("#total").innerText(), "not graded");
      assert.match(await page.locator("#notes").innerText(), /This is not a zero/);
    },
    { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
  ));
