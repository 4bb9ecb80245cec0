// The time-lapse, and changing the year or the colours in place. Each year is this same page, asked for without
// its outlines, so the time-lapse can never differ from the year's own page.

// In milliseconds: a year in which the map changes, and one in which it does not.
const EVENTFUL = 650;
const QUIET = 130;

const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

async function pageAt(address) {
  const asked = new URL(address);
  asked.searchParams.set("outlines", "no");
  const reply = await fetch(asked);
  if (!reply.ok) throw new Error(reply.statusText);
  return new DOMParser().parseFromString(await reply.text(), "text/html");
}

function addressOf(year) {
  const address = new URL(location);
  for (const name of ["done", "note", "month"]) address.searchParams.delete(name);
  address.searchParams.set("by", document.querySelector("#map-views").dataset.by);
  address.searchParams.set("year", year);
  return address;
}

// The keyboard keeps its place, which it would lose with the old part.
function replace(old, part) {
  const stops = (within) => [...within.querySelectorAll("a, button, input, summary")];
  const place = old.contains(document.activeElement) ? stops(old).indexOf(document.activeElement) : -1;
  old.replaceWith(part);
  if (place >= 0) stops(part)[place]?.focus({ preventScroll: true });
}

export function playYears(map, changed) {
  const control = document.querySelector("#map-time form");
  const slider = control?.querySelector("[type=range]");
  const play = Object.assign(document.createElement("button"), { type: "button", className: "play", textContent: "Play" });
  // Whatever was asked for last is the only thing that may still be shown.
  let wish = 0;
  let playing = false;

  // Tells whether any land changed its colour.
  function colour() {
    const colours = new Map(map.facts.groups.flatMap(([own, lands]) => lands.map((id) => [String(id), own])));
    const stale = [...map.lands.querySelectorAll("[data-land]")].filter((land) => land.getAttribute("color") !== (colours.get(land.dataset.land) ?? null));
    for (const land of stale) colours.has(land.dataset.land) ? land.setAttribute("color", colours.get(land.dataset.land)) : land.removeAttribute("color");
    return stale.length > 0;
  }

  function show(page, address) {
    // A stylesheet that came and went with each year would make the map flicker.
    document.head.append(...document.querySelectorAll("[data-yearly] link"));
    for (const link of page.querySelectorAll("[data-yearly] link")) link.remove();
    for (const part of page.querySelectorAll("[data-yearly]")) replace(document.getElementById(part.id), part);
    replace(document.querySelector(".masthead"), page.querySelector(".masthead"));
    if (control) {
      const theirs = page.querySelector("#map-time form");
      control.className = theirs.className;
      control.elements.year.value = theirs.elements.year.value;
      control.querySelector("select")?.replaceChildren(...(theirs.querySelector("select")?.children ?? []));
      for (const old of control.querySelectorAll("[type=hidden]")) old.remove();
      control.append(...theirs.querySelectorAll("[type=hidden]"));
    }
    history.replaceState(null, "", address);
    changed();
    return colour();
  }

  function stop() {
    playing = false;
    play.textContent = "Play";
    return ++wish;
  }

  async function go(address, wait = 0) {
    const own = stop();
    await pause(wait);
    if (own !== wish) return;
    const page = await pageAt(address).catch(() => location.assign(address));
    if (page && own === wish) show(page, address);
  }

  async function run() {
    const own = stop();
    const [first, last] = [Number(slider.min), Number(slider.max)];
    playing = true;
    play.textContent = "Pause";
    let shown = pause(0);
    for (let year = Number(slider.value) < last ? Number(slider.value) + 1 : first; year <= last; year++) {
      const address = addressOf(year);
      const [page] = await Promise.all([pageAt(address).catch(() => null), shown]);
      if (own !== wish) return;
      if (!page) break;
      slider.value = year;
      shown = pause(show(page, address) ? EVENTFUL : QUIET);
    }
    stop();
  }

  if (slider) {
    control.prepend(play);
    control.parentElement.classList.add("timed");
    delete slider.dataset.slides;
    play.addEventListener("click", () => (playing ? stop() : run()));
    slider.addEventListener("input", () => {
      control.elements.year.value = slider.value;
      go(addressOf(slider.value), 40);
    });
    control.querySelector("select")?.addEventListener("change", () => control.requestSubmit());
    control.elements.year.addEventListener("change", ({ target }) => {
      if (!target.value || !target.validity.valid) return;
      slider.value = target.value;
      go(addressOf(target.value));
    });
  }
  addEventListener("click", (event) => {
    const link = event.target.closest?.("#map-views a, [data-themed]");
    if (!link || event.ctrlKey || event.metaKey) return;
    if (link.matches("[data-themed]")) {
      const dark = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
      const address = new URL(link.href);
      address.searchParams.set("theme", document.documentElement.dataset.theme ?? dark);
      link.href = address;
    } else {
      event.preventDefault();
      go(new URL(link.href));
    }
  });
}
