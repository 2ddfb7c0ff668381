// Steps through a list of students or copies. Each tour is an entry in the browser's history, so
// Back closes it.
import { showCopies } from "./copies.js";
import { byId } from "./page.js";
import { showStudent } from "./student.js";

/** @import { Sight } from "./page.js" */

/**
 * `leave` is told where the tour ended, once the overview is back.
 * @typedef {{sights: Sight[], at: number, leave?: (at: number) => void}} Tour
 */

/** By the key in their entries of the history. A reload forgets them. @type {Map<number, Tour>} */
const tours = new Map();
/** @type {Tour | undefined} */
let tour;
/** Going back takes a moment, in which a second Close would leave the report. */
let isClosing = false;

/** @param {Tour} next */
export function startTour(next) {
  // The blocks of a large class may still be arriving.
  if (document.readyState === "loading") {
    document.onreadystatechange = () => {
      document.onreadystatechange = null;
      startTour(next);
    };
    return;
  }
  const key = Math.random();
  tours.set(key, next);
  pushEntry(key);
  enter(next);
}

/**
 * Scrolls to a part of the overview, from where Back returns.
 * @param {string} id
 */
export function jumpTo(id) {
  pushEntry();
  byId(id).scrollIntoView();
}

/** @param {number} [key] */
function pushEntry(key) {
  // The browser would put the scroll back after `leave` has moved it.
  history.scrollRestoration = "manual";
  history.replaceState({ ...history.state, top: scrollY }, "");
  history.pushState({ key }, "");
}

/** @param {Tour | undefined} next */
function enter(next) {
  tour = next;
  byId("overview").hidden = Boolean(tour);
  byId("viewer").hidden = !tour;
  if (!tour) return;
  showSight(tour);
  byId("name").focus();
}

/** @param {Tour} shown */
function showSight({ sights, at }) {
  const sight = sights[at];
  byId("position").textContent = `${at + 1} of ${sights.length}`;
  byId("previous").ariaDisabled = String(at === 0);
  byId("next").ariaDisabled = String(at === sights.length - 1);
  for (const id of ["position", "previous", "next"]) byId(id).hidden = sights.length === 1;
  byId("why").textContent = sight.note ?? "";
  byId("student").hidden = "copies" in sight;
  byId("copies").hidden = "stop" in sight;
  const visit = (/** @type {Sight} */ other) => startTour({ sights: [other], at: 0 });
  if ("stop" in sight) showStudent(sight.stop, visit);
  else showCopies(sight.copies, visit);
  scrollTo(0, 0);
}

/** @param {number} by */
function step(by) {
  if (!tour?.sights[tour.at + by]) return;
  tour.at += by;
  showSight(tour);
}

function closeTour() {
  if (!tour || isClosing) return;
  isClosing = true;
  history.back();
}

addEventListener("popstate", () => {
  const left = tour;
  isClosing = false;
  enter(tours.get(history.state?.key));
  if (tour) return;
  scrollTo(0, history.state?.top ?? 0);
  left?.leave?.(left.at);
});
byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
byId("close").addEventListener("click", closeTour);
addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeTour();
  const isTyping = event.target instanceof Element && event.target.matches("input, select");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "n") step(1);
  if (event.key === "p") step(-1);
});
