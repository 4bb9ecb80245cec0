// Zooming the atlas, keeping its names apart, and drawing on it by tapping.
const lands = document.querySelector(".lands");
// Pixels between a seat and its name, and the sides that a name may take, the best first.
const GAP = 2;
const SIDES = [[0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, 1], [1, -1], [-1, -1]];

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const inside = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;

function beside(seat, { width, height }, [across, down]) {
  const x = seat.x + (seat.width - width) / 2 + across * ((seat.width + width) / 2 + GAP);
  const y = seat.y + (seat.height - height) / 2 + down * ((seat.height + height) / 2 + GAP);
  return new DOMRect(x, y, width, height);
}

// Each name takes the first free side of its seat. One with none waits for a closer zoom.
function placeNames() {
  const box = (element) => element.getBoundingClientRect();
  const names = [...lands.querySelectorAll(".name")];
  for (const name of names) name.removeAttribute("transform");
  const map = box(lands);
  const taken = [...lands.querySelectorAll(".seat, .seats ~ svg a")].map(box);
  const drawn = names.map((name) => [name, box(name), box(name.parentElement.querySelector(".seat"))]);
  for (const [name, was, seat] of drawn) {
    const sides = SIDES.map((side) => beside(seat, was, side));
    const free = sides.find((side) => inside(side, map) && !taken.some((other) => overlap(side, other)));
    name.classList.toggle("crowded", !free);
    if (!free) continue;
    name.setAttribute("transform", `translate(${free.x - was.x} ${free.y - was.y})`);
    taken.push(free);
  }
}

function zooming() {
  const frame = lands.parentElement;
  const kept = JSON.parse(sessionStorage.getItem(location.pathname) ?? "null");
  let zoom = kept?.zoom ?? 1;
  const show = () => (lands.style.width = `${zoom * 100}%`);
  document.querySelector(".zoom").hidden = false;
  for (const button of document.querySelectorAll("[data-zoom]")) {
    button.addEventListener("click", () => {
      const middle = [frame.scrollLeft + frame.clientWidth / 2, frame.scrollTop + frame.clientHeight / 2];
      const was = zoom;
      zoom = Math.min(Math.max(zoom * 1.6 ** button.dataset.zoom, 1), 10);
      show();
      frame.scrollTo((middle[0] * zoom) / was - frame.clientWidth / 2, (middle[1] * zoom) / was - frame.clientHeight / 2);
    });
  }
  show();
  new ResizeObserver(placeNames).observe(lands);
  // Each tap that draws loads the page again, which should not lose the place.
  addEventListener("load", () => kept && frame.scrollTo(kept.left, kept.top));
  addEventListener("pagehide", () =>
    sessionStorage.setItem(location.pathname, JSON.stringify({ zoom, left: frame.scrollLeft, top: frame.scrollTop })),
  );
}

function drawing(placing, routing) {
  for (const [form, other] of [[placing, routing], [routing, placing]]) {
    form.addEventListener("input", () => {
      form.elements._tool.checked = true;
      other.elements._tool.checked = false;
    });
  }
  if (new URLSearchParams(location.search).has("done")) document.querySelector("#drawing").scrollIntoView();
  lands.addEventListener("click", (tap) => {
    tap.preventDefault();
    if (placing.elements._tool.checked) {
      const box = lands.getBoundingClientRect();
      const along = (offset, length) => Math.min(Math.max(Math.round((1000 * offset) / length), 0), 1000);
      placing.elements.x.value = along(tap.clientX - box.left, box.width);
      placing.elements.y.value = along(tap.clientY - box.top, box.height);
      return placing.submit();
    }
    const place = tap.target.closest("[data-territory]");
    const { territory, to } = routing.elements;
    if (!place) return;
    if (!territory.value || territory.value === place.dataset.territory) {
      territory.value = place.classList.toggle("chosen") ? place.dataset.territory : "";
    } else {
      to.value = place.dataset.territory;
      routing.submit();
    }
  });
}

if (lands) zooming();
if (lands && document.querySelector("#drawing")) {
  drawing(document.querySelector("[data-placing]"), document.querySelector("[data-routing]"));
}
