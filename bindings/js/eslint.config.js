import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["lib/built"] },
  js.configs.recommended,
  { files: ["lib/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["lib/**"], languageOptions: { globals: globals.node } },
];
