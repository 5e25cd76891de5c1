// Lints all the repository's JavaScript. `npm run lint` starts it from the repository's root.
import js from "@eslint/js";
import globals from "globals";

const IN_NODE = ["widget/*.js", "widget/bundle/**", "tests/**"];

export default [
  { ignores: ["**/node_modules/", "**/dist/", "**/.*/", "mutants/", "widget/releases/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
  { files: IN_NODE, languageOptions: { globals: globals.node } },
  // tsc finds undefined names here, and knows the constants that the build fills in.
  { files: ["widget/src/**"], rules: { "no-undef": "off" } },
];
