/**
 * A function that does its work only when an argument differs from the last call's, and otherwise repeats its result.
 * @template {unknown[]} Given @template Result @param {(...given: Given) => Result} work
 */
export function cached(work) {
  /** @type {{given: Given, result: Result} | undefined} */
  let last;
  return (/** @type {Given} */ ...given) => {
    if (!last?.given.every((earlier, n) => earlier === given[n])) last = { given, result: work(...given) };
    return last.result;
  };
}
