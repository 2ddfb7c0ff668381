// Checks the quizzes, and unfolds the predictions for printing.
"use strict";

for (const quiz of document.querySelectorAll(".quiz")) {
  const status = quiz.querySelector(".check [role=status]");
  const choices = quiz.querySelectorAll(".choice");
  if (!status) continue;

  const check = () => {
    const chosen = quiz.querySelector(".choice:has(:checked)");
    if (!chosen) {
      status.textContent = "Choose an answer first.";
      return;
    }
    // Once the right answer is found, the other explanations give nothing away.
    const isRight = chosen.classList.contains("correct");
    for (const choice of isRight ? choices : [chosen]) choice.classList.add("checked");

    const explanation = document.createElement("span");
    explanation.className = "spoken";
    explanation.textContent = chosen.querySelector(".why")?.textContent ?? "";
    status.replaceChildren(explanation, isRight ? "Well done." : "Try another answer.");
  };

  quiz.querySelector(".check button")?.addEventListener("click", check);
  // A verdict belongs to the choice that was checked.
  quiz.addEventListener("change", () => {
    for (const choice of choices) choice.classList.remove("checked");
    status.replaceChildren();
  });
  for (const input of quiz.querySelectorAll("input")) {
    input.addEventListener("keydown", (event) => {
      if (event.key === "Enter") check();
    });
  }
}

// mdBook turns the page on an arrow key, which would lose the reader's answers.
for (const box of document.querySelectorAll(".quiz, .predict")) {
  if (!(box instanceof HTMLElement)) continue;
  // A click anywhere in the box then brings the keys here.
  box.tabIndex = -1;
  box.addEventListener("keydown", (event) => {
    if (event.key.startsWith("Arrow")) event.stopPropagation();
  });
}

addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll(".predict details:not([open])");
  for (const answer of folded) answer.setAttribute("open", "");
  const foldAgain = () => folded.forEach((answer) => answer.removeAttribute("open"));
  addEventListener("afterprint", foldAgain, { once: true });
});
