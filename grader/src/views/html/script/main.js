// Brings the overview to life: its queue, its counts and its links.
import { chooseGroup } from "./grid.js";
import { jumpTo, startTour } from "./tour.js";

/** @import { Sight } from "./page.js" */

const queue = [...document.querySelectorAll("a")].filter((link) => link.closest("#queue"));

/** @param {number} at */
function openQueue(at) {
  /** @type {Sight[]} */
  const sights = queue.map((link) => {
    const { why, stop, copies } = link.dataset;
    const note = `${why}: ${link.nextElementSibling?.textContent}`;
    return stop ? { stop: JSON.parse(stop), note } : { copies: Number(copies), note };
  });
  startTour({ sights, at, leave: returnToQueue });
}

/** @param {number} at */
function returnToQueue(at) {
  queue[at].closest("details")?.setAttribute("open", "");
  queue[at].focus();
}

addEventListener("click", (event) => {
  const control = event.target instanceof Element ? event.target.closest("a[href^='#'], button") : null;
  if (control instanceof HTMLAnchorElement) {
    event.preventDefault();
    if (queue.includes(control)) openQueue(queue.indexOf(control));
    else jumpTo(control.hash.slice(1));
  } else if (control instanceof HTMLButtonElement) {
    if (control.id === "start") openQueue(0);
    else if (control.dataset["stops"]) chooseGroup(control);
  }
});

// Paper cannot be unfolded.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("#overview details:not([open])");
  for (const details of folded) details.setAttribute("open", "");
  const fold = () => folded.forEach((details) => details.removeAttribute("open"));
  addEventListener("afterprint", fold, { once: true });
});
