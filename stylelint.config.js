// Holds the CSS to the browsers in package.json, by MDN's tables.

/** A browser that lacks one of these loses nothing: it reads its own twin of the rule, or only paints more slowly. */
const HARMLESS = [
  "selectors.-moz-range-progress",
  "selectors.-moz-range-thumb",
  "selectors.-moz-range-track",
  "selectors.-webkit-inner-spin-button",
  "selectors.-webkit-slider-runnable-track",
  "selectors.-webkit-slider-thumb",
  "properties.contain-intrinsic-size",
  "properties.content-visibility",
];

/** @param {string[]} features */
const allowing = (features) => [true, { allow: { features, partialImplementation: true } }];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": allowing(HARMLESS),
    // What the plugin overlooks.
    "function-disallowed-list": ["light-dark", "round", "mod", "rem"],
    "declaration-property-value-disallowed-list": { "/./": [/subgrid/, /\(from /] },
    "max-nesting-depth": 0,
    "property-disallowed-list": [
      ["user-select", "backdrop-filter", /^mask/],
      { message: (name) => `Write -webkit-${name} in place of ${name}, for Safari 16.4 and Chrome 110` },
    ],
  },
  overrides: [
    {
      // Streamlit's markup takes no class of ours. These may refine a page, which must work without them.
      files: ["dashboard/streamlit_internals/*.css"],
      rules: { "plugin/browser-compat": allowing([...HARMLESS, "selectors.has", "properties.zoom"]) },
    },
  ],
};
