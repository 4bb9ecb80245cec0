// Conveniences for the expedition's pages. Each also works without them.

const WATCH_EVERY = 5000;

function reckon(form) {
  const costs = [...form.querySelectorAll("[data-cost]")].map((input) => input.dataset.cost * input.value);
  const left = form.dataset.budget - costs.reduce((sum, cost) => sum + cost, 0);
  const output = form.querySelector("output");
  output.value = left < 0 ? `Over by ${-left}` : `${left} of ${form.dataset.budget} ${form.dataset.unit} left`;
  output.classList.toggle("over", left < 0);
}

// Show what others have done, unless that would lose an order that is being written.
let writing = false;
async function watch(tracker) {
  if (document.hidden || writing) return;
  const reply = await fetch(tracker.dataset.watches).catch(() => null);
  if (reply?.ok && (await reply.json()) > tracker.dataset.position && !writing) location.replace(location.pathname);
}

document.addEventListener("submit", () => (writing = true));
document.addEventListener("input", ({ target }) => {
  writing = true;
  if (target.form?.dataset.budget) reckon(target.form);
  if (target.matches("[data-suggests]")) target.nextElementSibling.setAttribute("list", `kinds-${target.value}`);
});
for (const form of document.querySelectorAll("[data-budget]")) reckon(form);
for (const tracker of document.querySelectorAll("[data-watches]")) setInterval(watch, WATCH_EVERY, tracker);
for (const button of document.querySelectorAll("[data-prints]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}
