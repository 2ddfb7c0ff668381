// One student's page: their feedback beside their source.
import { offerEntry } from "./entry.js";
import { listing, scrollToMark } from "./listing.js";
import { block, byId, count, make, makeButton, withCode } from "./page.js";

/** @import { Exercise, Failure, FunctionPoints, Part, Result, Sight, Stop, Student } from "./page.js" */

/**
 * @param {Stop} stop
 * @param {(sight: Sight) => void} visit
 */
export function showStudent([index, wanted, test], visit) {
  const student = /** @type {Student} */ (block(`student-${index}`));
  const { exercises } = student;
  byId("name").textContent = student.name;
  byId("total").textContent = student.total;
  byId("notes").replaceChildren(...student.notes.map((note) => make("li", "", note)));
  const flags = student.flags.map((flag) => make("li", "", flag));
  const groups = student.groups.map(({ text, copies }) =>
    make("li", "", makeButton("link", `See the copies side by side: ${text}`, () => visit({ copies }))),
  );
  byId("flags").replaceChildren(...flags, ...groups);
  byId("exercises").replaceChildren(...exercises.map((each) => exerciseButton(student, each)));
  byId("panes").hidden = exercises.length === 0;

  const first = exercises.find((each) => each.name === wanted) ?? mostTelling(exercises);
  if (first) showExercise(student, first, test);
  else offerEntry(student, undefined);
}

/**
 * Work with something wrong in it comes before work that is right, and that before no work.
 * @param {Exercise[]} exercises
 */
function mostTelling(exercises) {
  const begun = exercises.filter(({ attempt }) => !["not started", "not handed in"].includes(attempt));
  const failures = (/** @type {Exercise} */ { result }) =>
    result ? /** @type {Result} */ (block(result)).failures : [];
  return (
    begun.find((each) => each.score === null) ??
    begun.find((each) => failures(each).some(({ heading }) => !heading.startsWith("NOT STARTED"))) ??
    begun.find((each) => each.score !== each.maximum) ??
    begun.at(0) ??
    exercises.at(0)
  );
}

/**
 * @param {Student} student
 * @param {Exercise} exercise
 */
function exerciseButton(student, exercise) {
  const { name, attempt, score, maximum } = exercise;
  const button = makeButton("", `${name} `, () => showExercise(student, exercise));
  if (attempt === "tried" || score) button.append(make("b", score === maximum ? "" : "lost", `${score}`));
  else button.append(make("small", "", attempt));
  return button;
}

/**
 * @param {Student} student
 * @param {Exercise} exercise
 * @param {number} [test] The failure to point out.
 */
function showExercise(student, exercise, test) {
  for (const [index, button] of [...byId("exercises").children].entries()) {
    button.ariaPressed = String(student.exercises[index] === exercise);
  }
  offerEntry(student, exercise);
  const result = exercise.result ? /** @type {Result} */ (block(exercise.result)) : undefined;
  const failures = result?.failures ?? [];
  const [feedback, source] = [byId("feedback"), byId("source")];
  const marks = failures.flatMap((failure) => failure.marks);
  source.replaceChildren(
    ...exercise.files.flatMap((file) => [make("h2", "", `src/${file.path}`), listing(file, marks)]),
  );
  if (exercise.files.length === 0) source.append(make("h2", "", "No source"));

  const articles = failures.map(failureArticle);
  feedback.replaceChildren(make("h2", "", `${exercise.name}: ${summary(exercise, result)}`));
  if (result && exercise.attempt === "tried") {
    feedback.append(make("table", "functions", ...result.functions.map(functionRow)));
  }
  feedback.append(...articles);

  const chosen = failures.findIndex((failure) => failure.test === test);
  articles[chosen]?.classList.add("chosen");
  feedback.scrollTo(0, chosen >= 0 ? articles[chosen].offsetTop - feedback.clientHeight / 2 : 0);
  scrollToMark(source, failures[chosen]?.marks[0] ?? marks[0]);
}

/**
 * @param {Exercise} exercise
 * @param {Result | undefined} result
 */
function summary({ attempt, score, maximum }, result) {
  if (!result) return attempt;
  const points = `${score} / ${maximum} points`;
  if (attempt !== "tried") return `${points}, ${attempt}`;
  const isCarried = result.functions.some(({ additions }) => additions.some(({ kind }) => kind === "carried"));
  const help = isCarried ? ", some with the course's helper" : "";
  return `${points}, ${result.passed} of ${result.tests} tests passed${help}`;
}

/** @param {FunctionPoints} each */
function functionRow({ name, points, maximum, why, additions }) {
  const added = additions.map(({ kind, points, reason }) => {
    const label = `${count(points, "point")} ${kind === "carried" ? "carried" : "of credit"}. `;
    return make("div", "", make("b", "", label), ...withCode(reason));
  });
  const score = make("td", points < maximum ? "lost" : "", `${points} / ${maximum}`);
  return make("tr", "", make("th", "", make("code", "", name)), score, make("td", "", why ?? "", ...added));
}

/** @param {Failure} failure */
function failureArticle({ heading, parts, marks }) {
  const show = () => {
    scrollToMark(byId("source"), marks[0]);
    byId("source").scrollIntoView({ block: "nearest" });
  };
  const title = marks.length > 0 ? makeButton("link", heading, show) : heading;
  return make("article", "", make("h3", "", title), ...parts.map(partElement));
}

/** @param {Part} part */
function partElement({ kind, label = "", text }) {
  if (kind === "picture") return make("pre", "", text.replace(/^\n+|\n+$/g, ""));
  if (kind === "sentence") return make("p", "", ...withCode(text));
  // The other fields hold the student's own values, in which every character counts.
  const content = ["cause", "also"].includes(label) ? make("span", "", ...withCode(text)) : make("code", "", text);
  return make("p", "field", make("small", "", `${label} `), content);
}
