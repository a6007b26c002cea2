// Holds the JavaScript to the browsers in package.json. Methods of values are left to tsconfig.json, which knows types.
import compat from "eslint-plugin-compat";

/** Two engines had these in 2023, so the DOM's types of that time list them. */
const TOO_NEW = ["checkVisibility", "computedStyleMap"];

export default [
  compat.configs["flat/recommended"],
  {
    settings: { lintAllEsApis: true },
    rules: { "no-restricted-properties": ["error", ...TOO_NEW.map((property) => ({ property }))] },
  },
];
