// Writes an entry for overrides.toml, and copies it.
import { byId } from "./page.js";

/** @import { Exercise, Student } from "./page.js" */

const entryKind = /** @type {HTMLSelectElement} */ (byId("entry-kind"));
const entryNumber = /** @type {HTMLInputElement} */ (byId("entry-number"));
const entryReason = /** @type {HTMLInputElement} */ (byId("entry-reason"));

/**
 * `field` holds the settings of the number's input. Only points have a value that changes nothing.
 * @typedef {{label: string, table: string, lines: (number: string) => string[],
 *   field: {value: string, step: string, min: string, max: string}}} Kind
 */

/** @type {{id: string, kinds: Kind[]}} */
let offered = { id: "", kinds: [] };

/**
 * @param {Student} student
 * @param {Exercise | undefined} exercise
 */
export function offerEntry(student, exercise) {
  /** @type {Kind[]} */
  const kinds = [];
  if (student.waitsForLateness) {
    kinds.push({
      label: "Days late",
      table: "late",
      lines: (days) => [`days = ${days}`],
      field: { value: "", step: "0.01", min: "0", max: "" },
    });
  }
  if (exercise?.result) {
    kinds.push({
      label: `Points to add to ${exercise.name}`,
      table: "adjustment",
      lines: (points) => [`exercise = ${tomlString(exercise.name)}`, `points = ${points}`],
      field: { value: "0", step: "1", min: `${-exercise.maximum}`, max: `${exercise.maximum}` },
    });
  }
  kinds.push({
    label: `The whole mark, out of ${student.maximum}`,
    table: "student",
    lines: (mark) => [`mark = ${mark}`, `out_of = ${student.maximum}`],
    field: { value: "", step: "0.01", min: "0", max: `${student.maximum}` },
  });
  offered = { id: student.id, kinds };
  entryKind.replaceChildren(...kinds.map((kind) => new Option(kind.label)));
  // A reason left over from the last student could name them.
  entryReason.value = "Checked by hand.";
  startEntry();
}

/**
 * JSON's escapes are TOML's too. What cannot be seen is escaped, so that it survives an editor.
 * @param {string} text
 */
function tomlString(text) {
  const escape = (/** @type {string} */ unseen) =>
    `\\U${(unseen.codePointAt(0) ?? 0).toString(16).padStart(8, "0")}`;
  return JSON.stringify(text.replace(/\p{Cs}/gu, "\ufffd")).replace(/(?! )[\p{Cc}\p{Cf}\p{Z}]/gu, escape);
}

function startEntry() {
  Object.assign(entryNumber, offered.kinds[entryKind.selectedIndex].field);
  writeEntry();
}

function writeEntry() {
  const { table, lines } = offered.kinds[entryKind.selectedIndex];
  // A number's input takes "05" and ".5", which TOML does not.
  const number = entryNumber.value && String(entryNumber.valueAsNumber);
  const [id, reason] = [offered.id, entryReason.value].map(tomlString);
  byId("entry-text").textContent = [`[[${table}]]`, `id = ${id}`, ...lines(number), `reason = ${reason}`].join("\n");
  byId("copied").textContent = "";
}

async function copyEntry() {
  try {
    // The file may not end with a line end.
    await navigator.clipboard.writeText(`\n${byId("entry-text").textContent}\n`);
    byId("copied").textContent = "Copied. Paste it at the end of overrides.toml, and grade again.";
  } catch {
    getSelection()?.selectAllChildren(byId("entry-text"));
    byId("copied").textContent = "The browser keeps its clipboard closed. Copy the selected text.";
  }
}

entryKind.addEventListener("change", startEntry);
entryNumber.addEventListener("input", writeEntry);
entryReason.addEventListener("input", writeEntry);
byId("entry-form").addEventListener("submit", (event) => {
  event.preventDefault();
  void copyEntry();
});
