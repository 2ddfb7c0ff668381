// A student's files, with line numbers.
import { block, make } from "./page.js";

/** @import { Mark, SourceFile } from "./page.js" */

/**
 * @param {SourceFile} file
 * @param {Mark[]} marks
 */
export function listing(file, marks) {
  const marked = new Set(marks.filter(([path]) => path === file.path).map(([, line]) => line));
  const code = make("pre", "listing");
  code.dataset["path"] = file.path;
  for (const [index, line] of String(block(file.text)).split("\n").entries()) {
    code.append(make(marked.has(index + 1) ? "mark" : "span", "", `${line}\n`));
  }
  return code;
}

/**
 * Scrolls a pane of listings, and nothing around it, to a line.
 * @param {HTMLElement} pane
 * @param {Mark | undefined} mark
 */
export function scrollToMark(pane, mark) {
  const code = [...pane.querySelectorAll("pre")].find((each) => each.dataset["path"] === mark?.[0]);
  const line = mark && code?.children[mark[1] - 1];
  pane.scrollTo(0, line instanceof HTMLElement ? line.offsetTop - pane.clientHeight / 4 : 0);
}
