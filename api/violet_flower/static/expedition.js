// Conveniences for the expedition's pages. Each also works without them.

const WATCH_EVERY = 5000;

function reckon(form) {
  const costs = [...form.querySelectorAll("[data-cost]")].map((input) => input.dataset.cost * input.value);
  const left = form.dataset.budget - costs.reduce((sum, cost) => sum + cost, 0);
  const output = form.querySelector("output");
  output.value = left < 0 ? `Over by ${-left}` : `${left} of ${form.dataset.budget} ${form.dataset.unit} left`;
  output.classList.toggle("over", left < 0);
}

// A control is known again after a reload by what it is and says, and by its place among those that are alike.
const FOCUS = `focus ${location.pathname}`;
const describe = (control) => [control.tagName, control.name, control.getAttribute("href"), control.name ? "" : control.textContent].join();
const controlsLike = (description) =>
  [...document.querySelectorAll("a, button, input, select, summary, textarea, [tabindex]")].filter((each) => describe(each) === description);

function rememberFocus() {
  const control = document.activeElement;
  const description = describe(control);
  const place = controlsLike(description).indexOf(control);
  if (place >= 0) sessionStorage.setItem(FOCUS, JSON.stringify({ description, place, byKeyboard: control.matches(":focus-visible") }));
}

// If the control has gone, the focus goes to the heading that says who is awaited now.
function restoreFocus() {
  const kept = JSON.parse(sessionStorage.getItem(FOCUS));
  sessionStorage.removeItem(FOCUS);
  if (!kept) return;
  const heading = document.querySelector(".now h2") ?? document.querySelector("h1");
  const control = controlsLike(kept.description)[kept.place] ?? Object.assign(heading, { tabIndex: -1 });
  for (const details of document.querySelectorAll("details")) {
    if (details.contains(control) && details.firstElementChild !== control) details.open = true;
  }
  control.focus({ preventScroll: !kept.byKeyboard });
}

// Show what others have done, unless that would lose an order that is being written.
let writing = false;
async function watch(tracker) {
  if (document.hidden || writing) return;
  const reply = await fetch(tracker.dataset.watches).catch(() => null);
  if (reply?.ok && (await reply.json()) > tracker.dataset.position && !writing) {
    rememberFocus();
    location.replace(location.pathname);
  }
}

document.addEventListener("submit", () => (writing = true));
document.addEventListener("input", ({ target }) => {
  writing = true;
  if (target.form?.dataset.budget) reckon(target.form);
  if (target.matches("[data-suggests]")) target.nextElementSibling.setAttribute("list", `kinds-${target.value}`);
});
for (const form of document.querySelectorAll("[data-budget]")) reckon(form);
for (const tracker of document.querySelectorAll("[data-watches]")) setInterval(watch, WATCH_EVERY, tracker);
if (document.querySelector(".tracker")) restoreFocus();
for (const button of document.querySelectorAll("[data-prints]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}
