// Sorts and narrows the grid, and opens a student. Text only ever goes in as text nodes.
"use strict";

/**
 * The blocks that details.rs writes. `feedback` and `text` are the ids of further blocks.
 * @typedef {{path: string, text: string}} SourceFile
 * @typedef {{name: string, score: number, maximum: number, passed: number, tests: number,
 *   feedback: string, failing: string[], files: SourceFile[]}} Exercise
 * @typedef {{name: string, total: string, notes: string[], exercises: Exercise[]}} Student
 * @typedef {{index: number, element: HTMLTableRowElement, name: string}} Row
 */

const grid = /** @type {HTMLTableElement} */ (byId("grid"));
const search = /** @type {HTMLInputElement} */ (byId("search"));
const dialog = /** @type {HTMLDialogElement} */ (byId("student"));
const gridBody = /** @type {HTMLTableSectionElement} */ (grid.tBodies.item(0));
const headings = [...grid.querySelectorAll("thead th")];

/** In the order shown. @type {Row[]} */
const rows = [...gridBody.rows].map((element, index) => ({
  index,
  element,
  name: searchable(element.querySelector("th")?.textContent ?? ""),
}));
/** The rows that the search and the chosen group leave. */
let matching = rows;
/** @type {{why: string, indexes: Set<number>} | undefined} */
let group;
let limit = Number(grid.dataset["firstRows"]);
/** @type {Row | undefined} */
let opened;

/** @param {string} id */
function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The report is incomplete: it has no ${id}`);
  return element;
}

/**
 * @param {string} id
 * @returns {unknown}
 */
function block(id) {
  return JSON.parse(byId(id).textContent);
}

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {(string | Node)[]} children
 */
function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/**
 * Lets "nuria" find "Núria".
 * @param {string} text
 */
function searchable(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

function showRows() {
  const wanted = searchable(search.value.trim());
  matching = rows.filter((row) => row.name.includes(wanted) && (group?.indexes.has(row.index) ?? true));
  const shown = new Set(matching.slice(0, limit));
  for (const row of rows) row.element.hidden = !shown.has(row);
  byId("shown").textContent = `${shown.size} of ${rows.length} shown${group ? `: ${group.why}` : ""}`;
  byId("show-all").hidden = shown.size === rows.length && !group;
}

/**
 * @param {Element} heading
 * @param {number} column
 */
function sortBy(heading, column) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of headings) other.ariaSort = null;
  heading.ariaSort = sign === 1 ? "ascending" : "descending";
  /** @param {Row} row */
  const value = (row) => {
    const number = column === 0 ? row.index : Number(row.element.cells[column]?.textContent);
    return Number.isNaN(number) ? -1 : number;
  };
  rows.sort((a, b) => sign * (value(a) - value(b)) || a.index - b.index);
  showRows();
  gridBody.replaceChildren(...rows.map((row) => row.element));
}

/**
 * @param {Row} row
 * @param {number} [exercise] The first with a failure, if none is given.
 */
function openStudent(row, exercise) {
  const id = `student-${row.index}`;
  // The blocks of a large class may still be arriving.
  if (document.readyState === "loading" && !document.getElementById(id)?.nextElementSibling) {
    addEventListener("DOMContentLoaded", () => openStudent(row, exercise));
    return;
  }
  const student = /** @type {Student} */ (block(id));
  opened = row;
  byId("name").textContent = student.name;
  byId("total").textContent = student.total;
  byId("notes").replaceChildren(...student.notes.map((note) => make("li", note)));
  byId("previous").ariaDisabled = String(row === matching[0]);
  byId("next").ariaDisabled = String(row === matching.at(-1));
  const buttons = student.exercises.map(exerciseButton);
  byId("exercises").replaceChildren(...buttons);
  byId("panes").hidden = buttons.length === 0;
  if (!dialog.open) dialog.showModal();
  const firstFailure = student.exercises.findIndex((each) => each.passed < each.tests);
  (buttons[exercise ?? firstFailure] ?? buttons[0])?.click();
}

/** @param {Exercise} exercise */
function exerciseButton(exercise) {
  const score = make("b", String(exercise.score));
  score.className = exercise.score === exercise.maximum ? "" : "lost";
  const button = make("button", `${exercise.name} `, score);
  button.addEventListener("click", () => {
    for (const other of byId("exercises").children) other.ariaPressed = String(other === button);
    showExercise(exercise);
  });
  return button;
}

/** @param {Exercise} exercise */
function showExercise({ score, maximum, passed, tests, feedback, failing, files }) {
  const text = String(block(feedback));
  // Each failure starts at the margin, and its details are indented.
  const lines = text.split("\n").map((line) => make(/^\S/.test(line) ? "b" : "span", `${line}\n`));
  const heading = make("h3", `${score} / ${maximum} points, ${passed} of ${tests} tests passed`);
  byId("feedback").replaceChildren(heading, make("pre", ...lines));
  byId("feedback").scrollTo(0, 0);

  const source = byId("source");
  source.replaceChildren(
    ...files.flatMap((file) => [make("h3", file.path), listing(file, text, failing)]),
  );
  if (files.length === 0) source.append(make("h3", "Not handed in"));
  source.scrollTo(0, (source.querySelector("mark")?.offsetTop ?? 0) - source.clientHeight / 4);
}

/**
 * A file with line numbers. The failing functions and the lines that the feedback names are marked.
 * @param {SourceFile} file
 * @param {string} feedback
 * @param {string[]} failing
 */
function listing(file, feedback, failing) {
  const afterPath = feedback.split(`${file.path}:`).slice(1);
  const named = new Set(afterPath.map((after) => parseInt(after, 10)));
  const lines = String(block(file.text)).split("\n");
  const code = make("pre");
  let plain = "";
  for (const [index, line] of lines.entries()) {
    if (named.has(index + 1) || failing.includes(/\bfn (\w+)/.exec(line)?.[1] ?? "")) {
      code.append(plain, make("mark", line));
      plain = "\n";
    } else {
      plain += `${line}\n`;
    }
  }
  code.append(plain);
  const numbers = make("pre", lines.map((_, index) => index + 1).join("\n"));
  numbers.ariaHidden = "true";
  return make("div", numbers, code);
}

/** @param {number} step */
function openNeighbour(step) {
  const row = opened && matching[matching.indexOf(opened) + step];
  if (row) openStudent(row);
}

gridBody.addEventListener("click", (event) => {
  const cell = event.target instanceof Element ? event.target.closest("td, th") : null;
  const row = rows.find((each) => each.element === cell?.parentElement);
  if (!row || !(cell instanceof HTMLTableCellElement)) return;
  const isExercise = cell.cellIndex > 0 && cell.nextElementSibling;
  openStudent(row, isExercise ? cell.cellIndex - 1 : undefined);
});
headings.forEach((heading, column) => heading.addEventListener("click", () => sortBy(heading, column)));
for (const button of document.querySelectorAll("[data-rows]")) {
  button.addEventListener("click", () => {
    const indexes = new Set(button.getAttribute("data-rows")?.split(" ").map(Number));
    group = { why: button.getAttribute("data-why") ?? "", indexes };
    search.value = "";
    showRows();
    byId("students").scrollIntoView();
    matching[0]?.element.querySelector("button")?.focus({ preventScroll: true });
  });
}
search.addEventListener("input", showRows);
byId("show-all").addEventListener("click", () => {
  search.value = "";
  group = undefined;
  limit = Infinity;
  showRows();
  search.focus();
});
byId("previous").addEventListener("click", () => openNeighbour(-1));
byId("next").addEventListener("click", () => openNeighbour(1));
byId("close").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => opened?.element.querySelector("button")?.focus());
addEventListener("beforeprint", () => {
  limit = Infinity;
  showRows();
});
showRows();
