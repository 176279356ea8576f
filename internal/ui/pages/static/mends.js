// Points a refusal at the fields that it is about, and offers its mends as buttons.

// More buttons than this are slower to read than the word is to type.
const mostOffered = 8;

const isText = (field) => field.type === "text" || field.type === "number";

// A hidden field that is made of others stands for them.
function fieldsNamed(form, name) {
  const named = [...form.elements].filter((field) => field.name === name);
  return named.flatMap((field) => (field.dataset.joins ? [...form.querySelectorAll(`[data-part="${field.dataset.joins}"]`)] : field));
}

function offer(refusal, textContent, act) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent });
  button.addEventListener("click", act);
  refusal.append(" ", button);
}

// The word may also be part of a longer one that comes first, as "ma" is of "damage".
function replaceWord(text, word, other, isLine) {
  const parts = text.split(/([\s,"=:+])/), whole = parts.indexOf(word);
  const at = whole < 0 ? text.indexOf(word) : parts.slice(0, whole).join("").length;
  const before = text.slice(0, at), inQuotes = before.split('"').length % 2 === 0;
  return before + (isLine && other.includes(" ") && !inQuotes ? `"${other}"` : other) + text.slice(at + word.length);
}

// showMends takes a refused outcome, the element that shows it, and a way to send the form again.
export function showMends(form, { fields: names = [], word, meant = [], fixes = [] }, refusal, again) {
  const texts = [...form.elements].filter(isText), filled = texts.filter((field) => field.value.trim());
  const holder = word && (filled.find((field) => field.value.trim() === word) ?? filled.find((field) => field.value.includes(word) || field.dataset.as?.replace("{}", field.value.trim()) === word));
  // A blow's word may be made of several fields, each with its own sign or letter.
  const isPart = ({ dataset, value }) => dataset.as && word.includes(dataset.as.replace(/"?\{\}"?/, () => value.trim()));
  const parts = word && !holder ? filled.filter(isPart) : [];
  const fields = [...names.flatMap((name) => fieldsNamed(form, name)), holder, ...parts].filter((field) => field && field.type !== "hidden");
  if (fields.length === 0 && texts.length === 1 && fixes.length === 0) fields.push(texts[0]);
  for (const field of fields) {
    field.ariaInvalid = true;
    const fold = field.closest("details");
    if (fold) fold.open = true;
  }
  // A form that asks as one types must not take the focus from the typist.
  if (!("live" in form.dataset)) {
    const first = fields.find((field) => !field.value) ?? fields[0];
    first?.focus();
    // Typing then replaces a value that is wrong as a whole. A command line is mended in place.
    if (first?.name !== "line") first?.select?.();
    else first.selectionStart = first.selectionEnd;
  }
  for (const other of holder && meant.length <= mostOffered ? meant : []) {
    offer(refusal, `Use “${other}”`, () => {
      holder.value = replaceWord(holder.value, word, other, holder.name === "line");
      holder.ariaInvalid = null;
      again();
    });
  }
  for (const fix of fixes) offer(refusal, fix.label, () => again(fix));
}
