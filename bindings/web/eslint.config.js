// Its paths are from the root of the repository.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["bindings/web/page/**", "tests/browser/*"], languageOptions: { globals: globals.browser } },
  { files: ["bindings/web/*.js", "tests/browser/*", "benches/*"], languageOptions: { globals: globals.node } },
];
