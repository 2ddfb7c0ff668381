// Uses the HTML report as an instructor would, in one browser after the other.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { AWKWARD_ID, MARKUP, MARKUP_NAME, STUDENTS, desk, grade, report, write } from "./class.js";
import { launch, withTab } from "./drive.js";

/** @import { Tab } from "./drive.js" */

const PHONE = 390;
/** @type {[name: string, use: (tab: Tab) => Promise<void>, width: number][]} */
const checks = [];
/** @type {(name: string, use: (tab: Tab) => Promise<void>, width?: number) => void} */
const check = (name, use, width = 1280) => void checks.push([name, use, width]);

const NAMES = "#grid tbody button";
const OPEN_EXERCISE = "#exercises [aria-pressed=true]";

/** @type {(tab: Tab, name: string) => Promise<void>} */
async function open(tab, name) {
  await tab.fill("#search", name);
  await tab.page.keyboard.press("Enter");
}

/** @param {Tab} tab */
async function close(tab) {
  await tab.page.keyboard.press("Escape");
  await tab.waitFor("#overview");
}

check("markup in names, reasons, output and source stays text", async (tab) => {
  assert.ok((await tab.text("#overrides")).includes(MARKUP));
  await tab.click(NAMES, MARKUP_NAME);
  assert.equal(await tab.text("#name"), MARKUP_NAME);
  assert.ok((await tab.text("#feedback")).includes(MARKUP));
  assert.deepEqual(await tab.texts("#source mark"), ["pub fn double(x: i32) -> i32 {", `panic!("${MARKUP} {x}")`]);
  assert.equal(await tab.page.$("img"), null);
  const policy = await tab.page.$eval("meta[http-equiv]", (meta) => meta.content);
  assert.match(policy, /^default-src 'none';.* script-src 'sha256-[^ ]+'$/);
});

check("the overview shows attempts, and links each section by its title", async (tab) => {
  assert.equal((await tab.texts("#distribution button")).join(" "), "1 0 2 5 0 3 0 0 0 300");
  const attempts = await tab.texts("#attempts button");
  assert.deepEqual(attempts.slice(0, 4), ["301 tried", "1 not started", "9 not handed in", "1 not graded"]);
  assert.match(await tab.text("#lessons"), /2 students\s+The Rust you need: Integer overflow/);
  const links = await tab.page.$$eval("#lessons a", (all) => all.map((link) => link.href));
  assert.ok(links.some((link) => link.endsWith("#integer-overflow")));
  assert.ok(links.every((link) => existsSync(fileURLToPath(link))));
  await open(tab, "lucja");
  assert.deepEqual(await tab.texts("#exercises button"), ["08_first not handed in", "09_words 1"]);
});

check("the students of a section open on the exercise that sent them there", async (tab) => {
  await tab.click("#lessons button[data-why$='Integer overflow']");
  assert.deepEqual(await tab.texts(NAMES), ["Núria Müller", "Oriol O'Brien"]);
  await tab.page.keyboard.press("Enter");
  await tab.click("#next");
  assert.equal(await tab.text("#name"), "Oriol O'Brien");
  assert.match(await tab.text(OPEN_EXERCISE), /^09_words/);
  assert.match(await tab.text("article.chosen"), /break it somewhere, though a page need not/);
});

check("a student opens on work that was started, and a column stays open", async (tab) => {
  await open(tab, "nuria");
  assert.match(await tab.text(OPEN_EXERCISE), /^09_words/);
  await close(tab);
  await tab.click("#grid tbody td");
  await tab.click("#next");
  assert.match(await tab.text(OPEN_EXERCISE), /^08_first/);
});

check("the queue goes through all that needs a person, and shows copies side by side", async (tab) => {
  await tab.click("#start");
  assert.match(await tab.text("#name, #total, #why, #notes"), /^Pau\nnot graded\nNot graded: [^]*This is not a zero/);
  await tab.page.keyboard.press("n");
  assert.match(await tab.text("#name, #why"), /^Łucja\nNot compiled: 09_words/);
  await tab.click("#next");
  assert.match(await tab.text("#total"), /^3 students, 2 versions, a shared mistake/);
  assert.ok((await tab.texts("#copies mark")).includes("let mut result = x;"));
  assert.deepEqual(await tab.texts("#copies h2 button"), ["copy one", "copy three", "copy two"]);
  const boxes = await tab.page.$$eval("#copies section", (all) => all.map((one) => [one.offsetLeft, one.offsetTop]));
  assert.ok(boxes[0][0] < boxes[1][0] && boxes[0][1] === boxes[1][1]);
  await tab.click("#copies button", "copy two");
  assert.match(await tab.text("#flags"), /copy one[^]*side by side/);
  await tab.click("#close");
  await tab.waitFor("#copies");
  await close(tab);
  assert.match(await tab.text("#queue :focus"), /copy one/);
});

check("a copied adjustment is one that the grader takes, whatever the id", async (tab) => {
  const reason = 'Only a ";" \\ is wrong.';
  await open(tab, "roig");
  await tab.click("#entry summary");
  await tab.fill("#entry-number", "03");
  await tab.fill("#entry-reason", reason);
  await tab.click("#copy");
  await tab.page.waitForFunction(() => document.getElementById("copied")?.textContent.startsWith("Copied"));
  await tab.page.evaluate(() => document.body.appendChild(document.createElement("textarea")).focus());
  await tab.page.keyboard.down("Control");
  await tab.page.keyboard.press("v");
  await tab.page.keyboard.up("Control");
  await tab.page.waitForFunction(() => document.querySelector("textarea")?.value);
  write("pasted.toml", `format = 1${await tab.page.$eval("textarea", (area) => area.value)}`);
  /** @type {{submissions: {id: string, score: number, overrides: {reason: string}[]}[]}} */
  const results = JSON.parse(grade("--format", "json", "--overrides", join(desk, "pasted.toml")));
  const student = results.submissions.find(({ id }) => id === AWKWARD_ID);
  assert.deepEqual([student?.score, student?.overrides[0].reason], [8, reason]);
});

check("a name is found however it is typed, and sorts by its letters", async (tab) => {
  const names = await tab.texts(NAMES);
  assert.deepEqual(names.slice(1, 8), ["Àlex García-López", "copy one", "copy three", "copy two", "late", "Łucja", "Núria Müller"]);
  const typed = { "garcia lopez": "Àlex García-López", garcialopez: "Àlex García-López", "Müller, Núria": "Núria Müller", "o’brien": "Oriol O'Brien", student399: "student399" };
  for (const [text, name] of Object.entries(typed)) {
    await tab.fill("#search", text);
    assert.deepEqual(await tab.texts(NAMES), [name]);
  }
});

check("from one student who was found, Next goes on and closing keeps the place", async (tab) => {
  await open(tab, "student398");
  await tab.click("#next");
  assert.equal(await tab.text("#name"), "student399");
  await close(tab);
  assert.equal(await tab.text("#grid :focus"), "student399");
  assert.ok(await tab.isInSight("#grid :focus"));
});

check("kinds of student can be chosen, and a large group listed whole and sorted", async (tab) => {
  const kinds = { Late: ["late"], Overridden: ["late", "Zoë"], "Not graded": ["Pau"] };
  for (const [kind, names] of Object.entries(kinds)) {
    await tab.page.select("#filter", kind);
    assert.deepEqual(await tab.texts(NAMES), names);
  }
  await tab.click("#distribution button", "300");
  assert.equal((await tab.texts(NAMES)).length, 250);
  await tab.click("#list-all");
  assert.equal((await tab.texts(NAMES)).length, 300);
  await tab.click("#clear");
  await tab.click("#grid thead button", "Total");
  assert.deepEqual((await tab.texts(NAMES)).slice(0, 2), ["Pau", "Łucja"]);
});

check("a compile error marks its own line, and each function has its points", async (tab) => {
  await open(tab, "roig");
  const marked = await tab.text("#source mark");
  assert.match(marked, /shout|to_uppercase/);
  assert.doesNotMatch(marked, /double/);
  assert.match(await tab.text(".functions"), /double\s+5 \/ 5\s+shout\s+1 \/ 5\s+not compiled/);
});

check(
  "on a phone, feedback wraps, names stay beside their marks, and Back closes a student",
  async (tab) => {
    assert.ok(!(await tab.scrollsSideways("html")));
    // As wide as eight exercises make it.
    await tab.page.$eval("table#grid", (grid) => void (grid.style.width = "900px"));
    await tab.page.$eval(".scroll", (grid) => {
      grid.scrollIntoView();
      grid.scrollTo(250, 0);
    });
    assert.ok(await tab.isInSight("#grid tbody tr:nth-child(2) th"));
    assert.ok(await tab.isInSight("#grid tbody tr:nth-child(2) td:last-child"));
    await tab.click(NAMES, "Núria");
    for (const part of ["html", "#feedback"]) assert.ok(!(await tab.scrollsSideways(part)), part);
    await tab.page.evaluate(() => history.back());
    await tab.waitFor("#overview");
    assert.ok(await tab.isInSight("#grid :focus"));
  },
  PHONE,
);

check("on paper, the grid has every row, its totals and its headings, and lists are unfolded", async (tab) => {
  await tab.click("#queue summary");
  const sheets = await tab.print();
  assert.match(sheets[0], /Not graded: 1\s+(• )?Pau:/);
  assert.equal(sheets.join("").match(/student\d+ +10 +10 +20/g)?.length, STUDENTS - 12);
  for (const sheet of sheets.filter((sheet) => /student\d/.test(sheet))) {
    assert.match(sheet, /Student.* 08 first +09 words +Total/);
  }
});

check("on paper, an open student appears once and whole, without the staff's flags", async (tab) => {
  await open(tab, "alex");
  const text = (await tab.print()).join("");
  assert.equal(text.match(/García-López/g)?.length, 1);
  assert.equal(text.match(/makes the file long/g)?.length, 150);
  assert.match(text, /The last line/);
  assert.doesNotMatch(text, /Zoë/);
  await close(tab);
  await open(tab, "copy one");
  assert.doesNotMatch((await tab.print()).join(""), /copy two/);
});

for (const name of /** @type {const} */ (["Chromium", "Firefox"])) {
  describe(name, () => {
    /** @type {import("puppeteer-core").Browser} */
    let browser;
    before(async () => {
      browser = await launch(name);
    });
    after(() => browser?.close());
    for (const [title, use, width] of checks) test(title, () => withTab(browser, report, width, use));
  });
}
