// Says so when a table, a listing, a formula or a picture is wider than the page.
"use strict";

{
  /** @type {NodeListOf<HTMLElement>} */
  const parts = document.querySelectorAll(
    "main :is(.table-wrapper, pre > code, .formula, .diagram, .scrolls):not(.play *)",
  );

  const signs = [...parts].map((part) => {
    const sign = document.createElement("span");
    sign.className = "wide-sign";
    // A screen reader reads the whole part anyway.
    sign.ariaHidden = "true";
    // Above the part, because the end of a long table may be several screens away.
    (part.closest("pre") ?? part).before(sign);
    return sign;
  });

  const update = () => {
    // Measure all before changing any, or the browser lays the page out again for each part.
    const cuts = [...parts].map((part) => ({
      left: part.scrollLeft > 1,
      right: part.scrollWidth - part.clientWidth - part.scrollLeft > 1,
    }));
    for (const [i, { left, right }] of cuts.entries()) {
      for (const element of [parts[i], signs[i]]) {
        element.classList.toggle("more-left", left);
        element.classList.toggle("more-right", right);
      }
      if (left || right) parts[i].tabIndex = 0;
      else parts[i].removeAttribute("tabindex");
    }
  };

  // A new width can bring a sign, which changes sizes again, so it waits for the next frame.
  const sizes = new ResizeObserver(() => requestAnimationFrame(update));
  // A font that arrives late may change only the width of what is inside.
  document.fonts.addEventListener("loadingdone", update);

  for (const part of parts) {
    sizes.observe(part);
    part.addEventListener("scroll", update);
    // Here the arrow keys scroll. Anywhere else, mdBook turns the page with them.
    part.addEventListener("keydown", (event) => {
      if (event.key.startsWith("Arrow")) event.stopPropagation();
    });
  }
}
