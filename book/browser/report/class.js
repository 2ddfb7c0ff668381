// Grades an invented class with two toy exercises. REPORT names a folder that keeps the result, so
// that the next run need not grade again.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { cargoRun, repository } from "../launch.js";

export const MARKUP = "</script><img src=x onerror=alert(1)><!--";
export const MARKUP_NAME = "<img src=x onerror=alert(1)>\"'&amp;";
/** It has what needs an escape, what looks like something else, and a space at its end. */
export const AWKWARD_ID = 'René "R²" \\ \u00a0Roig ';
export const STUDENTS = 312;

export const desk = process.env.REPORT ?? mkdtempSync(join(tmpdir(), "report-"));
if (!process.env.REPORT) after(() => rmSync(desk, { recursive: true }));
export const report = join(desk, "out/report.html");
const course = join(desk, "course");

/**
 * @param {string} path
 * @param {string} text
 */
export function write(path, text) {
  mkdirSync(dirname(join(desk, path)), { recursive: true });
  writeFileSync(join(desk, path), text);
}

/** @param {string[]} options */
export const grade = (...options) => cargoRun("grader", "--course", course, "grade", join(desk, "class"), ...options);

function writeCourse() {
  for (const part of ["exercises/kit", "exercises/Cargo.toml", "exercises/course.toml", "book/src/rust.md"]) {
    cpSync(join(repository, part), join(course, part), { recursive: true });
  }
  write("course/book/book/rust.html", "<!doctype html><title>The chapter</title>");
  cpSync(join(repository, "grader/tests/toy"), course, { recursive: true });
  for (const side of ["exercises", "solutions"]) {
    cpSync(join(course, side, "09_words"), join(course, side, "08_first"), { recursive: true });
  }
  write(
    "course/exercises/09_words/causes.toml",
    '[calls-exit]\nsection = "rust.html#integer-overflow"\n' +
      'sentence = "This sentence is so long that a terminal would have to break it somewhere, though a page need not."',
  );
  const named = ["exercises/%/Cargo.toml", "exercises/%/tests/api/mod.rs", "solutions/%/Cargo.toml", "solutions/%/tests/hidden.rs"];
  for (const path of named.map((path) => join(course, path.replace("%", "08_first")))) {
    writeFileSync(path, readFileSync(path, "utf8").replaceAll("09_words", "08_first").replaceAll("words", "first"));
  }
}

function writeClass() {
  const solution = readFileSync(join(course, "solutions/09_words/src/lib.rs"), "utf8");
  const stub = readFileSync(join(course, "exercises/08_first/src/lib.rs"), "utf8");
  const double = (/** @type {string} */ body) => solution.replace("2 * x", body);
  /** @type {(student: string, words: string, first?: string) => void} */
  const submit = (student, words, first) => {
    write(`class/${student}/09_words/src/lib.rs`, words);
    if (first) write(`class/${student}/08_first/src/lib.rs`, first);
  };
  const roundabout = (/** @type {string} */ sum) =>
    double(`let mut ${sum} = x;\n${`    for step in 0..3 { if step > 5 { ${sum} += step * 7 - x; } }\n`.repeat(8)}    ${sum} + 2`);

  submit(MARKUP_NAME, double(`panic!("${MARKUP} {x}")`));
  submit(AWKWARD_ID, solution.replace("text.to_uppercase()", "text.to_uppercase();"));
  submit("Núria Müller", double("std::process::exit(x)"), stub);
  submit("Oriol O'Brien", double("std::process::exit(-x)"), double("x"));
  submit("Àlex García-López", `${solution}${"// A line that makes the file long.\n".repeat(150)}// The last line.`);
  submit("Łucja", `${solution}struct {`);
  submit("Zoë", solution);
  submit("copy one", roundabout("total"));
  submit("copy two", roundabout("result"));
  submit("copy three", roundabout("result"));
  submit("late", solution);
  for (let number = 100; number < 400; number++) submit(`student${number}`, solution, solution);
  write("class/Pau.zip", "not a zip");
  write(
    "out/overrides.toml",
    `[[student]]\nid = "Zoë"\nmark = 7.5\nreason = "${MARKUP}"\n[[late]]\nid = "late"\ndays = 1\n` +
      '[[withdrawn]]\nexercise = "09_words"\ntest = "a word is shouted"\nreason = "Unclear."',
  );
}

if (!existsSync(report)) {
  writeCourse();
  writeClass();
  grade("--out", dirname(report));
}
