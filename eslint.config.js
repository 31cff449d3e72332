"use strict";

const js = require("@eslint/js");

module.exports = [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, sourceType: "commonjs" },
    rules: {
      "no-undef": "off", // tsc finds these, and knows each platform's globals.
      curly: ["error", "multi-line"],
      eqeqeq: "error",
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-len": ["error", 110],
      "max-lines-per-function": ["error", 70],
    },
  },
  {
    // The report's scripts are joined into one, so they share their top-level names.
    files: ["web/report/**"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-unused-vars": ["error", { vars: "local" }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "A bot's name must stay text.",
        })),
      ],
    },
  },
];
