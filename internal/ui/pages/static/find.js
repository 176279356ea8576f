// Finds the elements that a template promises, with their types.

/**
 * @template {Element} T
 * @param {ParentNode} within
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T[]}
 */
export const findAll = (within, selector, type) =>
  [...within.querySelectorAll(selector)].flatMap((found) => (found instanceof type ? [found] : []));

/**
 * @template {Element} T
 * @param {ParentNode} within
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(within, selector, type) {
  const [found] = findAll(within, selector, type);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @param {ParentNode} within
 * @param {string} [selector]
 */
export const fieldsIn = (within, selector = "input, select") =>
  [...within.querySelectorAll(selector)].filter((found) => found instanceof HTMLInputElement || found instanceof HTMLSelectElement);
