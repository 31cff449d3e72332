"use strict";

const js = require("@eslint/js");
const typescript = require("typescript-eslint");

const TYPESCRIPT_RULES = {
  "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
};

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
      "max-len": ["error", { code: 110, ignoreStrings: true, ignoreTemplateLiterals: true }],
      "max-lines-per-function": ["error", 70],
    },
  },
  {
    files: ["**/*.mjs", "web/felt/*.js"],
    languageOptions: { sourceType: "module" },
  },
  ...[...typescript.configs.recommended, { rules: TYPESCRIPT_RULES }].map((config) => ({
    ...config,
    files: ["web/**/*.ts", "web/**/*.tsx"],
  })),
  {
    files: ["web/**/*.{js,ts,tsx}"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: ":matches(Identifier, JSXIdentifier)[name=/(inner|outer|Adjacent)HTML$/i]",
          message: "A name, and what a bot prints, must stay text.",
        },
      ],
    },
  },
  {
    // The report's scripts are joined into one, so they share their top-level names.
    files: ["web/report/**"],
    languageOptions: { sourceType: "script" },
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  },
];
