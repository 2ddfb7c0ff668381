// Finds a name however it is typed: in any order, and without its accents or punctuation.

/** The letters that Unicode does not take apart into a plain one and an accent. */
const PLAIN = new Map(
  Object.entries({ ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ς: "σ", ß: "ss", æ: "ae", œ: "oe", þ: "th" }),
);

/**
 * "O’Brien-Müller, Núria" has the words "obrien", "muller" and "nuria".
 * @param {string} text
 */
export function wordsOf(text) {
  const bare = text.replace(/´/g, "").normalize("NFKD").toLowerCase().replace(/[\p{M}'‘’`′ʼʻ·]/gu, "");
  const plain = bare.replace(/[^ -~]/gu, (letter) => PLAIN.get(letter) ?? letter);
  return plain.split(/[^\p{L}\p{N}]+/u).filter(Boolean);
}

/**
 * Those who match what was typed, in their order, and the likeliest of them.
 * @template {{words: string[]}} Named
 * @param {Named[]} all
 * @param {string} typed
 */
export function find(all, typed) {
  const wanted = wordsOf(typed);
  /** @type {(among: Named[], has: (words: string[], part: string) => boolean) => Named[]} */
  const having = (among, has) => among.filter(({ words }) => wanted.every((part) => has(words, part)));
  let found = having(all, (words, part) => words.some((word) => word.includes(part)));
  // Only as a last resort, or "ana" would always find Joan Abad.
  if (found.length === 0) found = having(all, (words, part) => words.join("").includes(part));
  const whole = having(found, (words, part) => words.includes(part));
  const exact = whole.find(({ words }) => words.length === wanted.length);
  return { found, best: exact ?? whole.at(0) ?? found.at(0) };
}
