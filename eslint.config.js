import js from "@eslint/js";
import globals from "globals";

const parsesHtml = "It parses HTML, and users' text must stay text: use el() or fill() of shared/dom.js.";

export default [
  { ignores: ["**/*", "!templates/", "!templates/studio/", "!templates/studio/**"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-globals": ["error", "status", "name", "event", "top", "open", "close", "find"],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: parsesHtml })),
      ],
    },
  },
];
