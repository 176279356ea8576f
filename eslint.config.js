import { readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

/** @type {{include: string[], exclude: string[]}} The linter reads the same scripts as the type checker. */
const { include, exclude } = JSON.parse(readFileSync("tsconfig.json", "utf8"));

export default [
  { ignores: ["**/*.js", ...include.map((pattern) => `!${pattern}`), ...exclude] },
  { ...js.configs.recommended, languageOptions: { globals: globals.browser } },
];
