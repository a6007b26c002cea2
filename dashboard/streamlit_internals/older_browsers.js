// Streamlit's own script stops at once without two new features, which it uses only to name the anchors of headings.
// This runs before it, and changes nothing in a browser that has them.
{
  const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
  iterators.toArray ??= function () {
    return [...this];
  };

  /** The flag `v` is `u` with differences of sets. A pattern that has one matches nothing. @param {any[]} given */
  const withoutFlagV = (given) => {
    const [pattern, flags] = given;
    if (!flags?.includes("v")) return given;
    return [/[\]}]--/.test(pattern) ? "(?!)" : pattern, flags.replace("v", "u")];
  };
  if (!("unicodeSets" in RegExp.prototype)) {
    window.RegExp = new Proxy(RegExp, {
      apply: (native, _, given) => Reflect.apply(native, undefined, withoutFlagV(given)),
      construct: (native, given, subclass) => Reflect.construct(native, withoutFlagV(given), subclass),
    });
  }
}
