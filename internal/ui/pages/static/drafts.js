// Keeps what was typed into a panel and not sent, so that closing the panel or drawing it again loses nothing.

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */
/** @typedef {Map<string, string | boolean>} Draft */

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement}
 */
const ticks = (field) => field.type === "checkbox" || field.type === "radio";

/**
 * Gives each field that a draft can hold, with a key that is the same in the next drawing. A form that draws its panel keeps itself.
 * @param {Element} panel
 * @returns {Generator<[string, Field]>}
 */
function* fieldsOf(panel) {
  for (const form of panel.querySelectorAll("form")) {
    if ("redraws" in form.dataset) continue;
    /** @type {Map<string, number>} */
    const seen = new Map();
    for (const field of /** @type {NodeListOf<Field>} */ (form.querySelectorAll("input:not([type=hidden], [type=file]), select"))) {
      const count = (seen.get(field.name) ?? 0) + 1;
      seen.set(field.name, count);
      yield [field.id || `${form.getAttribute("id")}/${field.name}/${count}`, field];
    }
  }
}

/**
 * @param {Element} panel
 * @returns {Draft}
 */
export function draftOf(panel) {
  const typed = [...fieldsOf(panel)].filter(([, field]) => "typed" in field.dataset);
  return new Map(typed.map(([key, field]) => [key, ticks(field) ? field.checked : field.value]));
}

/**
 * Fills a draft in, and opens whatever fold would hide a part of it.
 * @param {Element} panel
 * @param {Draft | undefined} draft
 */
export function fillIn(panel, draft) {
  for (const [key, field] of fieldsOf(panel)) {
    const entry = draft?.get(key);
    if (entry === undefined || entry === (ticks(field) ? field.checked : field.value)) continue;
    if (ticks(field)) field.checked = entry === true;
    else field.value = String(entry);
    for (let fold = field.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
