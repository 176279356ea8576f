// Sees to it that what was typed into one of a dialog's forms is not lost by pressing another's button.
import { submit, tell } from "./commands.js";

const buttonsOf = (form) => [...form.elements].filter((field) => field.type === "submit");

function isUnsent(field) {
  if (!("typed" in field.dataset)) return false;
  return "was" in field.dataset ? field.value !== field.dataset.was : field.type === "text" && field.value.trim() !== "";
}

export const unsentIn = (place) => [...place.querySelectorAll("form[data-command]")].filter((form) => [...form.elements].some(isUnsent));

// submitAll runs, in the page's order, the pressed button's form and every unsent one that can mean only one thing.
// It starts only if all are filled in, stops at a refusal, and reports whether all were done.
export async function submitAll(place, pressed) {
  const plain = unsentIn(place).filter((form) => buttonsOf(form).length === 1);
  const forms = [...place.querySelectorAll("form")].filter((form) => form === pressed?.form || plain.includes(form));
  if (place.ariaBusy || !forms.every((form) => form.reportValidity())) return false;
  place.ariaBusy = "true";
  let told = "";
  try {
    for (const form of forms) {
      if (!(await submit(form, form === pressed?.form ? pressed : buttonsOf(form)[0]))) {
        if (!form.querySelector('[aria-invalid="true"]')) [...form.elements].find(isUnsent)?.focus({ preventScroll: true });
        return false;
      }
      told += document.getElementById("toast").innerHTML;
    }
    // A turn order is told whole each time, so only a character's changes add up.
    if (pressed) tell(told);
    return true;
  } finally {
    place.ariaBusy = null;
  }
}
