// Sorts and narrows the grid, and opens its students.
import { byId } from "./page.js";
import { find, wordsOf } from "./search.js";
import { jumpTo, startTour } from "./tour.js";

/** @import { Stop } from "./page.js" */
/** @typedef {{student: number, element: HTMLTableRowElement, name: string, words: string[]}} Row */

const grid = /** @type {HTMLTableElement} */ (byId("grid"));
const search = /** @type {HTMLInputElement} */ (byId("search"));
const filter = /** @type {HTMLSelectElement} */ (byId("filter"));
const gridBody = grid.tBodies[0];
const headings = [...grid.rows[0].cells];
const FIRST_ROWS = Number(grid.dataset["firstRows"]);

const collator = new Intl.Collator("en", { numeric: true });
/** @type {Row[]} */
const rowsByName = [...gridBody.rows].map((element) => {
  const name = element.querySelector("button")?.textContent ?? "";
  const words = wordsOf(`${name} ${element.cells[0].dataset["also"] ?? ""}`);
  return { student: Number(element.dataset["student"]), element, name, words };
});
rowsByName.sort((a, b) => collator.compare(a.name, b.name));

/** In the order shown. */
let rows = rowsByName;
/** @type {{why: string, stops: Map<number, Stop>} | undefined} */
let group;
let limit = FIRST_ROWS;

const inGroup = () => rows.filter((row) => group?.stops.has(row.student) ?? true);
const matching = () => find(inGroup(), search.value).found;

function showRows() {
  const found = matching();
  const places = new Map(found.map((row, place) => [row, place]));
  for (const row of rows) {
    row.element.hidden = !places.has(row);
    row.element.classList.toggle("later", (places.get(row) ?? 0) >= limit);
  }
  const why = [group?.why, search.value.trim() && `“${search.value.trim()}”`].filter(Boolean);
  byId("shown").textContent = why.length ? `${found.length} of ${rows.length}: ${why.join(", ")}` : "";
  byId("list-all").textContent = `List all ${found.length}`;
  byId("list-all").hidden = found.length <= limit;
  byId("clear").hidden = why.length === 0;
}

/** For a list that is new, and is read from its top. */
function showRowsAfresh() {
  showRows();
  grid.parentElement?.scrollTo({ top: 0 });
}

/**
 * @param {number} column
 * @param {1 | -1} sign
 */
function sortBy(column, sign) {
  for (const heading of headings) heading.ariaSort = null;
  headings[column].ariaSort = sign === 1 ? "ascending" : "descending";
  const valued = rowsByName.map((row, place) => {
    const cell = row.element.cells[column];
    return { row, value: column === 0 ? place : Number(cell.dataset["order"] ?? cell.textContent) };
  });
  rows = valued.sort((a, b) => sign * (a.value - b.value)).map(({ row }) => row);
  gridBody.replaceChildren(...rows.map((row) => row.element));
  showRowsAfresh();
}

/** @param {HTMLElement} [chooser] It names the students, unless it stands for everybody. */
function narrow(chooser) {
  const { stops, why = "" } = chooser?.dataset ?? {};
  const list = stops ? /** @type {Stop[]} */ (JSON.parse(stops)) : undefined;
  group = list && { why, stops: new Map(list.map((stop) => [stop[0], stop])) };
  search.value = "";
  limit = FIRST_ROWS;
  showRowsAfresh();
}

/**
 * Narrows the grid to the students that a count stands for.
 * @param {HTMLElement} button
 */
export function chooseGroup(button) {
  /** @type {HTMLOptionElement} */ (byId("chosen")).selected = true;
  narrow(button);
  jumpTo("students");
  matching()[0]?.element.querySelector("button")?.focus({ preventScroll: true });
}

/**
 * @param {Row} row
 * @param {string} [exercise] It stays open from one student to the next.
 */
function openRow(row, exercise) {
  // A search that finds one student is a way into the list, not a list.
  const list = matching().length > 1 ? matching() : inGroup();
  const sights = list.map(({ student }) => {
    const own = group?.stops.get(student) ?? [student];
    /** @type {Stop} */
    const stop = exercise && exercise !== own[1] ? [student, exercise] : own;
    return { stop, note: group?.why };
  });
  startTour({ sights, at: list.indexOf(row), leave: (at) => returnTo(list[at]) });
}

/** @param {Row} row */
function returnTo(row) {
  if (!matching().includes(row)) search.value = "";
  limit = Math.max(limit, matching().indexOf(row) + 1);
  showRows();
  row.element.querySelector("button")?.focus();
}

gridBody.addEventListener("click", (event) => {
  const cell = event.target instanceof Element ? event.target.closest("td, th") : null;
  const row = rows.find((each) => each.element === cell?.parentElement);
  if (row && cell instanceof HTMLTableCellElement) openRow(row, headings[cell.cellIndex].dataset["exercise"]);
});
for (const [column, heading] of headings.entries()) {
  heading.addEventListener("click", () => sortBy(column, heading.ariaSort === "ascending" ? -1 : 1));
}
search.addEventListener("input", showRowsAfresh);
search.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  const { best } = find(inGroup(), search.value);
  if (best) openRow(best);
});
filter.addEventListener("change", () => narrow(filter.selectedOptions[0]));
byId("list-all").addEventListener("click", () => {
  const firstNew = matching()[limit];
  limit = Infinity;
  showRows();
  firstNew.element.querySelector("button")?.focus();
});
byId("clear").addEventListener("click", () => {
  filter.selectedIndex = 0;
  narrow();
  search.focus();
});
sortBy(0, 1);
