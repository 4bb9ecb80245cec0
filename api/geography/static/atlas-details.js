// The card of a territory that is tapped, and picking out a lord's lands from the legend.

function element(tag, children, properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The id of the territory under a tap, whether that was on its seat or on its land.
export function tapped({ target }) {
  const { territory, land } = target.closest("[data-territory], [data-land]")?.dataset ?? {};
  return territory ?? land;
}

function described({ lands, facts }, id, usualGround) {
  const [name, ground, note, lords] = facts.lands[id];
  const [realm, vassal, holder] = lords.map((index) => element("a", [facts.lords[index][0]], { href: facts.lords[index][1] }));
  const ways = facts.routes
    .filter(([one, other]) => one === id || other === id)
    .sort((a, b) => a[2] - b[2])
    .map(([one, other, days]) => `${facts.lands[one + other - id][0]}\u00a0${days}d`);
  const rows = [
    ["Held by", holder ?? "No one"],
    ["Great vassal", lords[1] !== lords[0] && vassal],
    ["Realm", realm],
    ["Ground", ground ?? usualGround],
    ["Now", note],
    ["Routes", ways.join(", ")],
  ].filter(([, value]) => value);
  const href = lands.querySelector(`[data-territory="${id}"]`).getAttribute("href");
  return [
    element("h2", [element("a", [name], { href })]),
    element("button", ["×"], { type: "button", className: "quiet", ariaLabel: "Close" }),
    element("dl", rows.flatMap(([term, value]) => [element("dt", [term]), element("dd", [value])]), { className: "facts" }),
  ];
}

// Returns a function that shows the same territory again, for when the year has changed.
export function showDetails(map) {
  const { frame, lands } = map;
  const card = frame.parentElement.querySelector(".map-details");
  let picked;

  function show() {
    const known = picked in map.facts.lands;
    card.hidden = !known;
    card.replaceChildren(...(known ? described(map, Number(picked), card.dataset.usualGround) : []));
    const outline = known && lands.querySelector(`[data-land="${picked}"]`)?.getAttribute("d");
    lands.querySelector(".picked").setAttribute("d", outline || "");
  }

  function pick(id) {
    picked = id;
    show();
  }

  frame.addEventListener("click", (tap) => {
    // A key, or a click with a modifier, follows a seat's link as usual.
    if (!tap.detail || tap.ctrlKey || tap.metaKey || tap.target.closest("button, .card, a:not([data-territory])")) return;
    tap.preventDefault();
    pick(tapped(tap));
  });
  card.addEventListener("click", ({ target }) => target.matches("button") && pick());
  addEventListener("keydown", ({ key }) => key === "Escape" && pick());

  let lit;
  for (const pointing of ["mouseover", "focusin"]) {
    addEventListener(pointing, ({ target }) => {
      const group = target.closest?.("[data-group]")?.dataset.group;
      if (group === lit) return;
      lit = group;
      const own = group && new Set(map.facts.groups[group][1]);
      for (const land of lands.querySelectorAll("[data-land]")) land.classList.toggle("faded", Boolean(own) && !own.has(Number(land.dataset.land)));
    });
  }
  return show;
}
