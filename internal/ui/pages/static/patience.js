/**
 * Gives a controller that also aborts by itself. Many televisions, and phones from before 2022, lack AbortSignal.timeout.
 * @param {number} milliseconds
 */
export function withPatience(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller;
}
