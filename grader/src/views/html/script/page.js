// The page's elements and data. Text only ever goes in as text nodes.

/**
 * A student by their place in the report, and perhaps the exercise and the test to show.
 * @typedef {[student: number, exercise?: string, test?: number]} Stop
 *
 * The blocks that details.rs writes. `result` and a file's `text` are the ids of further blocks.
 * @typedef {{path: string, text: string}} SourceFile
 * @typedef {{name: string, attempt: string, score: number | null, maximum: number,
 *   result: string | null, files: SourceFile[]}} Exercise
 * @typedef {{id: string, name: string, total: string, maximum: number, waitsForLateness: boolean,
 *   notes: string[], flags: string[], groups: {text: string, copies: number}[],
 *   exercises: Exercise[]}} Student
 * @typedef {{name: string, points: number, maximum: number, why: string | null,
 *   additions: {kind: "carried" | "credit", points: number, reason: string}[]}} FunctionPoints
 * @typedef {{kind: "field" | "sentence" | "picture", label?: string, text: string}} Part
 * @typedef {[path: string, line: number]} Mark
 * @typedef {{test: number, heading: string, parts: Part[], marks: Mark[]}} Failure
 * @typedef {{passed: number, tests: number, functions: FunctionPoints[], failures: Failure[]}} Result
 * @typedef {{name: string, student: number | null, files: SourceFile[]}} Copy
 * @typedef {{exercise: string, sharedMistake: boolean, copies: Copy[]}} CopyGroup
 *
 * What the viewer shows at one time. `note` says why it is in its list.
 * @typedef {({stop: Stop} | {copies: number}) & {note?: string}} Sight
 */

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The report is incomplete: it has no ${id}`);
  return element;
}

/**
 * @param {string} id
 * @returns {unknown}
 */
export function block(id) {
  return JSON.parse(byId(id).textContent);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(string | Node)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {string} text
 * @param {() => void} action
 */
export function makeButton(className, text, action) {
  const button = make("button", className, text);
  button.addEventListener("click", action);
  return button;
}

/**
 * Sets what is between backticks as code.
 * @param {string} text
 */
export function withCode(text) {
  const parts = text.split("`");
  if (parts.length % 2 === 0) return [text];
  return parts.map((part, index) => (index % 2 ? make("code", "", part) : part));
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
