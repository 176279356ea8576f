// What is filled in on a question's form, as plain data that outlives the fields.
import { bytesOf } from "./save.js";

const fieldsOf = (form) => [...form.querySelectorAll("input:not([type=hidden], [type=file]), select")];

function keyOf(field) {
  const entrant = field.closest(".entrant");
  return field.id || `${entrant ? [...entrant.parentNode.children].indexOf(entrant) : ""}/${field.name}`;
}

export const entriesOf = (form) => new Map(fieldsOf(form).map((field) => [keyOf(field), field.type === "checkbox" ? field.checked : field.value]));

export function fillIn(form, entries) {
  for (const field of fieldsOf(form)) {
    const entry = entries.get(keyOf(field));
    if (entry === undefined) continue;
    if (field.type === "checkbox") field.checked = entry;
    else if (!field.options || [...field.options].some((option) => option.value === entry)) field.value = entry;
  }
}

// attach takes a command's file.
export function attach(field, { name, content }) {
  const chosen = new DataTransfer();
  chosen.items.add(new File([bytesOf(content)], name));
  field.files = chosen.files;
}
