// Says so when a table, a listing, a formula or a picture is wider than the page.
"use strict";

for (const part of document.querySelectorAll(
  "main :is(.table-wrapper, pre > code, .formula, .diagram, .scrolls):not(.play *)",
)) {
  if (!(part instanceof HTMLElement)) continue;

  const sign = document.createElement("span");
  sign.className = "wide-sign";
  // A screen reader reads the whole part anyway.
  sign.ariaHidden = "true";
  // Above the part, because the end of a long table may be several screens away.
  (part.closest("pre") ?? part).before(sign);

  const update = () => {
    const left = part.scrollLeft > 1;
    const right = part.scrollWidth - part.clientWidth - part.scrollLeft > 1;
    for (const element of [part, sign]) {
      element.classList.toggle("more-left", left);
      element.classList.toggle("more-right", right);
    }
    if (left || right) part.tabIndex = 0;
    else part.removeAttribute("tabindex");
  };
  // A new width can bring a sign, which changes sizes again, so it waits for the next frame.
  new ResizeObserver(() => requestAnimationFrame(update)).observe(part);
  part.addEventListener("scroll", update);
  // A font that arrives late may change only the width of what is inside.
  void document.fonts.ready.then(update);
  update();

  // Here the arrow keys scroll. Anywhere else, mdBook turns the page with them.
  part.addEventListener("keydown", (event) => {
    if (event.key.startsWith("Arrow")) event.stopPropagation();
  });
}
