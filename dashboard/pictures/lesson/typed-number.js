// A number as a student types it.

const DECIMAL = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i;
const MAYBE_THOUSANDS = /^[-+]?[1-9]\d{0,2},\d{3}$/;
const ROUNDING = 1e-12;

/** @param {string} text @returns {{value: number} | {fault: string}} */
export function readNumber(text) {
  const typed = text.trim();
  if (!typed) return { fault: "Type a number first." };
  const plain = typed.normalize("NFKC").replaceAll("−", "-").replaceAll("⁄", "/");
  const isPercentage = plain.endsWith("%");
  const parts = (isPercentage ? plain.slice(0, -1) : plain).split("/").map((part) => part.trim());
  if (parts.some((part) => MAYBE_THOUSANDS.test(part))) {
    return { fault: `“${typed}” can be read in two ways. Use a point for decimals, and no comma for thousands.` };
  }
  const [above, below = 1] = parts.map((part) => Number(part.replace(",", ".")));
  const value = above / below / (isPercentage ? 100 : 1);
  const runsTogether = /\d[¼-¾⅐-⅞]|[¹²³⁰-⁹]/.test(typed); // 1½ would be read as 11/2, and 10² as 102
  if (runsTogether || parts.length > 2 || !parts.every((part) => DECIMAL.test(part)) || !Number.isFinite(value)) {
    return { fault: `“${typed}” is not a number. Type one such as 0.25, 1/4 or 25%.` };
  }
  return { value };
}

/** @param {number} typed @param {number} value @param {number} tolerance */
export const isClose = (typed, value, tolerance) => Math.abs(typed - value) <= tolerance + ROUNDING;
