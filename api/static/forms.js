// Conveniences for forms. Every form also works without them.

let suggestions = 0;

async function suggest(input) {
  if (/#\d+$/.test(input.value)) return;
  if (!input.list) {
    const list = Object.assign(document.createElement("datalist"), { id: `suggestions-${++suggestions}` });
    document.body.append(list);
    input.setAttribute("list", list.id);
  }
  const typed = input.value;
  const query = new URLSearchParams({ action: input.form?.dataset.action ?? "", field: input.name, q: typed });
  // What is chosen in the rest of the form decides who would be refused here.
  for (const other of input.form?.querySelectorAll("[data-picks], select, [type=hidden]") ?? []) {
    if (other !== input && other.value && !other.name.startsWith("_")) query.append(`with.${other.name}`, other.value);
  }
  const reply = await fetch(`${input.dataset.picks}&${query}`).catch(() => null);
  if (!reply?.ok || typed !== input.value) return;
  input.list.replaceChildren(...(await reply.json()).map((name) => new Option(name, name)));
}

function addRow(button) {
  const last = button.previousElementSibling;
  const list = button.parentElement.dataset.name;
  const count = button.parentElement.querySelectorAll(":scope > .field, :scope > fieldset").length;
  const row = last.cloneNode(true);
  for (const element of [row, ...row.querySelectorAll("*")]) {
    for (const name of ["id", "name", "for", "aria-describedby", "data-name"]) {
      const value = element.getAttribute(name);
      if (value) element.setAttribute(name, value.replace(`${list}.${count - 1}`, `${list}.${count}`));
    }
    if (element.matches("input:not([type=hidden], [type=checkbox]), textarea")) element.value = "";
    element.removeAttribute("list");
  }
  const label = row.querySelector("legend, label");
  label.textContent = label.textContent.replace(/\d+$/, count + 1);
  last.after(row);
  row.querySelector("input:not([type=hidden]), select, textarea").focus();
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copies);
  const label = button.textContent;
  try {
    await navigator.clipboard.writeText(source.value ?? source.textContent);
    button.textContent = "Copied";
  } catch {
    source.select ? source.select() : getSelection().selectAllChildren(source);
    button.textContent = "Selected: now copy it";
  }
  setTimeout(() => (button.textContent = label), 2000);
}

// A page that answers a form takes a plain address, so that Reload and Back never send the form again.
if (document.body.dataset.address) history.replaceState(null, "", document.body.dataset.address);

// What was just done is told once, and is no part of a link that is copied.
const address = new URL(location);
for (const name of ["done", "note"]) address.searchParams.delete(name);
if (address.searchParams.size < new URL(location).searchParams.size) history.replaceState(null, "", address);

const contents = (form) => String(new URLSearchParams(new FormData(form)));
const opened = new Map([...document.querySelectorAll("form[method=post]")].map((form) => [form, null]));

// Sending one form loses whatever is typed in another, so the first press only says so.
function keepUnsaved(event) {
  if (!opened.has(event.target)) return;
  const [unsaved] = [...opened].find(([form, was]) => form !== event.target && was !== null && was !== contents(form)) ?? [];
  if (!unsaved) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  opened.set(unsaved, null);
  const save = unsaved.querySelector("button:not([type=button])")?.textContent.trim();
  const warning = Object.assign(document.createElement("p"), { className: "notice bad", role: "alert" });
  warning.textContent = `Nothing was sent: you have changes that are not saved. Press “${save}” first, or press this again to go on without them.`;
  for (let part = unsaved; (part = part.parentElement.closest("details")); ) part.open = true;
  event.target.before(warning);
  warning.scrollIntoView({ block: "nearest" });
}

// On a slow link a second tap would abandon the first answer, which may hold a secret that is shown only once.
let sending = { until: 0 };

function sendOnce(event) {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !opened.has(form)) return;
  const same = sending.form === form && sending.submitter === submitter && sending.contents === contents(form);
  if (same && performance.now() < sending.until) event.preventDefault();
  else sending = { form, submitter, contents: contents(form), until: performance.now() + 10_000 };
}

function narrow(search) {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const group of document.querySelectorAll("[data-offers]")) {
    const offers = [...group.querySelectorAll("[data-words]")];
    for (const offer of offers) offer.hidden = !words.every((word) => offer.dataset.words.includes(word));
    group.hidden = offers.every((offer) => offer.hidden);
    group.open = words.length > 0 || group.dataset.offers === "open";
  }
  document.getElementById("no-offers").hidden = document.querySelector("[data-offers]:not([hidden])") !== null;
}

for (const kind of ["focusin", "pointerdown"]) {
  document.addEventListener(kind, ({ target }) => {
    const form = target.form ?? target.closest?.("form");
    if (opened.get(form) === null) opened.set(form, contents(form));
  });
}
document.addEventListener("submit", keepUnsaved, true);
document.addEventListener("submit", sendOnce);
addEventListener("pageshow", () => (sending = { until: 0 }));

// The server cannot read a form whose file is far too large, so whatever was typed beside it would be lost.
document.addEventListener("change", ({ target }) => {
  const limit = Number(target.dataset.maxBytes);
  if (limit) target.setCustomValidity(target.files[0]?.size > limit ? `Choose a file of up to ${limit / 1e6} MB.` : "");
});

let typing;
document.addEventListener("focusin", ({ target }) => target.dataset.picks && suggest(target));
document.addEventListener("input", ({ target }) => {
  if (target.dataset.slides) target.form.elements[target.dataset.slides].value = target.value;
  if (target.matches("[data-narrows]")) narrow(target);
  if (target.dataset.picks) {
    clearTimeout(typing);
    typing = setTimeout(suggest, 150, target);
  }
});
// Not on "change", which would reload the page at every arrow key.
document.addEventListener("pointerup", ({ target }) => target.dataset.slides && target.form.requestSubmit());
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-add-row]")) addRow(target);
  if (target.matches("[data-copies]")) copy(target);
});

// The open menu lies over the page, so it closes when the pointer or the keyboard goes elsewhere, and on Escape.
for (const kind of ["click", "focusin"]) {
  document.addEventListener(kind, ({ target }) => {
    if (!target.closest?.(".more")) document.querySelector(".more")?.removeAttribute("open");
  });
}
document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".more[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// On a phone a refusal can lie below the first screen.
const refusal = document.querySelector("[role=alert]");
refusal?.setAttribute("tabindex", "-1");
(document.querySelector("[aria-invalid]") ?? refusal)?.focus();
