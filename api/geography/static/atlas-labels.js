// Keeping the map's words apart. One that has no room waits for a closer zoom.

// In pixels: the width from which a territory shows its own name, the least caption, and the gap beside a seat.
const ROOM_FOR_A_NAME = 58;
const LEAST_CAPTION = 7.5;
const GAP = 1;
// The sides of its seat that a name may take, the best first.
const SIDES = [[0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, 1], [1, -1], [-1, -1]];
const SQUARE = 100;

const box = (element) => element.getBoundingClientRect();
const spaced = ({ x, y, width, height }) => new DOMRect(x - 2 * GAP, y, width + 4 * GAP, height);
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const inside = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;

// Boxes are filed by the squares that they touch, so that each is compared only with those nearby.
class Taken {
  #squares = new Map();

  *#near({ left, top, right, bottom }) {
    for (let x = Math.floor(left / SQUARE); x <= right / SQUARE; x++) {
      for (let y = Math.floor(top / SQUARE); y <= bottom / SQUARE; y++) {
        const key = `${x} ${y}`;
        yield this.#squares.get(key) ?? this.#squares.set(key, []).get(key);
      }
    }
  }

  add(wanted) {
    for (const boxes of this.#near(wanted)) boxes.push(wanted);
  }

  claim(wanted) {
    const free = [...this.#near(wanted)].every((boxes) => !boxes.some((other) => overlap(wanted, other)));
    if (free) this.add(wanted);
    return free;
  }
}

function beside(seat, { width, height }, [across, down]) {
  const x = seat.x + (seat.width - width) / 2 + across * ((seat.width + width) / 2 + 3 * GAP);
  const y = seat.y + (seat.height - height) / 2 + down * ((seat.height + height) / 2 + GAP);
  return new DOMRect(x, y, width, height);
}

export function placeLabels({ frame, lands, facts }) {
  const all = (selector) => [...lands.querySelectorAll(selector)];
  const scale = lands.clientWidth / lands.querySelector(".ground").viewBox.baseVal.width;
  // Where territories are tiny, a large map names their lords instead, and a small one uses smaller letters.
  const tight = facts.usual * scale < ROOM_FOR_A_NAME;
  const far = tight && !facts.small;
  lands.classList.toggle("tight", tight);
  lands.classList.toggle("far", far);

  // Everything is measured before anything is moved, because each change would have the page laid out again.
  const names = far ? [] : all(".name");
  for (const name of names) name.removeAttribute("transform");
  const [map, room] = [box(lands), box(frame)];
  const bounds = { left: Math.min(map.left, room.left), right: Math.max(map.right, room.right), top: Math.min(map.top, room.top), bottom: Math.max(map.bottom, room.bottom) };
  // A name goes outside any ring that another layer has drawn around its seat.
  const rings = all(".seats ~ svg > circle").map(box);
  const ringed = (seat) => rings.find((ring) => inside(seat, ring)) ?? seat;
  const named = names.map((name) => [name, box(name), ringed(box(name.previousElementSibling))]);
  const others = all(far ? ".captions text" : ".days text").map((text) => [text, box(text)]);
  const taken = new Taken();
  for (const fixed of [...named.map(([, , seat]) => seat), ...(far ? [] : all(".seats ~ svg a").map(box))]) taken.add(fixed);

  for (const [name, was, seat] of named) {
    const free = SIDES.map((side) => beside(seat, was, side)).find((side) => inside(side, bounds) && taken.claim(spaced(side)));
    name.classList.toggle("crowded", !free);
    if (free) name.setAttribute("transform", `translate(${free.x - was.x} ${free.y - was.y})`);
  }
  for (const [text, own] of others) {
    const legible = !far || text.getAttribute("font-size") * scale >= LEAST_CAPTION;
    text.classList.toggle("crowded", !(legible && inside(own, bounds) && taken.claim(own)));
  }
}
