// Fits mdBook's search, which is made for prose, to a book with code, numbers and diagrams.
"use strict";

{
  const { elasticlunr, Mark } = /** @type {any} */ (window);

  // mdBook's index leaves out numbers, and "common words" such as `let` and `while`. It also takes
  // `placed.len()` for one word. But it holds each section's text, so we index that again.

  const KEYWORDS = new Set(["as", "else", "for", "if", "in", "let", "where", "while"]);

  /** @type {(text: string) => string[]} Reads 7,040 as 7040. */
  const wordsOf = (text) =>
    text
      .toLowerCase()
      .replace(/(?<=\d),(?=\d{3}\b)/g, "")
      .match(/[\p{L}\p{N}_]+/gu) ?? [];

  /** @type {(text: string) => string[]} Such as `%`, `?` and `..=`. */
  const operatorsOf = (text) => text.match(/[-+*/%^&|!?<>=.:#]+/g) ?? [];

  /** @type {(text: string) => string[]} `checked_sub` is found by `sub` too. */
  const termsOfSection = (text) => {
    const words = wordsOf(text);
    const parts = words.filter((word) => word.includes("_")).flatMap((word) => word.split("_"));
    return [...words, ...parts.filter(Boolean), ...operatorsOf(text)];
  };

  /** @type {(query: string) => string[]} Common words and signs count only when they are alone. */
  const termsOfQuery = (query) => {
    const words = wordsOf(query);
    const rare = words.filter((word) => KEYWORDS.has(word) || elasticlunr.stopWordFilter(word));
    return [rare, words].find((terms) => terms.length > 0) ?? operatorsOf(query);
  };

  /** @param {Record<string, string>[]} sections */
  const indexOf = (sections) => {
    const index = new elasticlunr.Index();
    index.pipeline.add(stem);
    for (const field of ["title", "body", "breadcrumbs"]) index.addField(field);
    elasticlunr.tokenizer = termsOfSection;
    for (const section of sections) index.addDoc(section);
    elasticlunr.tokenizer = termsOfQuery;
    return index;
  };

  const stem = elasticlunr.stemmer;
  const search = elasticlunr.Index.prototype.search;
  /** @type {unknown} */
  let index;
  /** @type {(this: any, query: string, options: unknown) => unknown} */
  elasticlunr.Index.prototype.search = function (query, options) {
    index ??= indexOf(Object.values(this.documentStore.docs));
    return search.call(index, query, options);
  };
  // mdBook chooses the extract under each result by the stems of its words.
  elasticlunr.stemmer = (/** @type {string} */ word) => stem(wordsOf(word).join(" ") || word);

  // After Back, mdBook may have searched before this script ran. It repeats no search, so another
  // query has to come between.
  const bar = /** @type {HTMLInputElement} */ (document.getElementById("mdbook-searchbar"));
  if (document.getElementById("mdbook-searchresults-header")?.textContent) {
    for (const query of [`${bar.value} .`, bar.value]) {
      bar.value = query;
      bar.dispatchEvent(new KeyboardEvent("keyup"));
    }
  }

  const correctMarks = () => {
    const words = wordsOf(new URLSearchParams(location.search).get("highlight") ?? "");
    const numbers = words.filter((word) => /^\d{4,}$/.test(word));
    const grouped = numbers.map((number) => BigInt(number).toLocaleString("en"));
    new Mark(document.querySelector("main")).mark(grouped);

    // <mark> is HTML. A drawing shows nothing for it, and a formula loses its italics.
    for (const mark of document.querySelectorAll("svg mark, math mark")) {
      const parent = mark.parentNode;
      mark.replaceWith(...mark.childNodes);
      parent?.normalize();
    }
  };
  correctMarks();
  addEventListener("popstate", correctMarks);
}
