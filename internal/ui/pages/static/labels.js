// Names a tap in the page's own words, such as "Aria: Damage 5", for the list of those that are waiting.

// Of two presses of one of these, the second is not for the entry or the turn that the button names.
const repeatable = new Map([["undo", "Undo"], ["redo", "Redo"], ["next", "Next turn"]]);

/** @param {Element | null | undefined} element */
const nameOf = (element) => (element?.getAttribute("aria-label") ?? element?.textContent ?? "").replace(/\s+/g, " ").trim();

/** @param {Element} field */
function shownIn(field) {
  if (field instanceof HTMLSelectElement) return field.value && nameOf(field.selectedOptions[0]);
  return field instanceof HTMLInputElement && ["text", "number"].includes(field.type) ? field.value.trim() : "";
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} [button]
 */
export function labelOf(form, button) {
  const subject = nameOf(form.closest("article[aria-label]") ?? form.closest("live-panel, dialog")?.querySelector("h2"));
  const fields = button && "alone" in button.dataset ? [] : [...form.elements];
  const action = repeatable.get(button?.id ?? "") ?? nameOf(button);
  const said = [action, ...fields.map(shownIn)].filter(Boolean).join(" ");
  // The button of an offer may name only its target or its choice.
  const offer = form.matches(".offer:has(details), .prompt") ? nameOf(form) : "";
  return [subject, offer, said].filter(Boolean).join(": ");
}
