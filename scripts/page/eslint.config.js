import js from "@eslint/js";
import globals from "globals";

const PARSES_MARKUP = "/^(innerHTML|outerHTML|insertAdjacentHTML|setHTMLUnsafe|createContextualFragment)$/";

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2021, globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "max-len": ["error", 120],
      "max-lines": ["error", 350],
      "no-eval": "error",
      "no-restricted-syntax": [
        "error",
        { selector: `MemberExpression[property.name=${PARSES_MARKUP}]`, message: "Names must stay text." },
        { selector: "MemberExpression[property.name=/^(subtle|randomUUID)$/]", message: "Plain http has none." },
      ],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
