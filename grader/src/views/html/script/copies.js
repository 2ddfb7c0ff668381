// A group of copies, side by side.
import { listing } from "./listing.js";
import { block, byId, count, make, makeButton } from "./page.js";

/** @import { Copy, CopyGroup, Mark, Sight, SourceFile } from "./page.js" */

/** Laying out hundreds of listings at once would be slow. */
const COLUMNS_AT_ONCE = 12;

/**
 * @param {number} index
 * @param {(sight: Sight) => void} visit
 */
export function showCopies(index, visit) {
  const { exercise, sharedMistake, copies } = /** @type {CopyGroup} */ (block(`copies-${index}`));
  // Files that are equal to the letter share a column.
  /** @type {Map<string, Copy[]>} */
  const versions = new Map();
  for (const copy of copies) {
    const key = copy.files.map((file) => file.text).join();
    const equal = versions.get(key) ?? [];
    equal.push(copy);
    versions.set(key, equal);
  }
  const students = count(copies.filter((copy) => copy.student !== null).length, "student");
  byId("name").textContent = `Same code in ${exercise}`;
  const facts = `${students}, ${count(versions.size, "version")}${sharedMistake ? ", a shared mistake" : ""}.`;
  byId("total").textContent = facts + (versions.size > 1 ? " Lines that the first lacks are marked." : "");

  const linesOf = (/** @type {SourceFile} */ file) => String(block(file.text)).split("\n").map((line) => line.trim());
  const known = new Set(["", ...copies[0].files.flatMap(linesOf)]);
  /** The lines that the first version lacks. @type {(file: SourceFile) => Mark[]} */
  const news = (file) => linesOf(file).flatMap((line, at) => (known.has(line) ? [] : [[file.path, at + 1]]));

  const owner = (/** @type {Copy} */ { name, student }) =>
    student === null ? make("b", "", name) : makeButton("link", name, () => visit({ stop: [student, exercise] }));
  const column = (/** @type {Copy[]} */ equal) => {
    const owners = make("h2", "", ...equal.map(owner));
    if (equal.length > 1) owners.prepend(make("small", "", `${equal.length} identical:`));
    const { files } = equal[0];
    const named = files.map((file) => (files.length > 1 ? [make("h3", "", `src/${file.path}`)] : []));
    return make("section", "", owners, ...files.flatMap((file, at) => [...named[at], listing(file, news(file))]));
  };
  const waiting = [...versions.values()];
  const more = makeButton("more", "", () => addColumns());
  const addColumns = () => {
    more.before(...waiting.splice(0, COLUMNS_AT_ONCE).map(column));
    more.textContent = count(waiting.length, "more version");
    more.hidden = waiting.length === 0;
  };
  byId("copies").replaceChildren(more);
  addColumns();
  byId("copies").scrollTo(0, 0);
}
