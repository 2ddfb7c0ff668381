// Paths start at the repository's root, where `npm run lint` runs eslint.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "book/book/"] },
  js.configs.recommended,
  {
    // Pages opened from a file cannot load modules.
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    // The grader joins these into one script.
    files: ["grader/src/**"],
    languageOptions: { sourceType: "module" },
  },
  {
    files: ["book/browser/**"],
    languageOptions: { sourceType: "module", globals: globals.node },
  },
];
