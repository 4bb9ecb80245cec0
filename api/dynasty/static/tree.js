// Zoom and drag for the family tree. Without this it still scrolls.

const view = document.querySelector(".tree-view");
const tree = view.querySelector("svg");
const { width, height } = tree.viewBox.baseVal;
let scale = 1;

// Keeps the point (x, y) of the frame still.
function zoom(to, x = view.clientWidth / 2, y = view.clientHeight / 2) {
  const factor = Math.min(Math.max(to, 0.02), 2.5) / scale;
  const [left, top] = [(view.scrollLeft + x) * factor - x, (view.scrollTop + y) * factor - y];
  scale *= factor;
  tree.setAttribute("width", width * scale);
  tree.setAttribute("height", height * scale);
  view.scrollTo(left, top);
}

function zoomAt(factor, { clientX, clientY }) {
  const frame = view.getBoundingClientRect();
  zoom(scale * factor, clientX - frame.left, clientY - frame.top);
}

function findHead() {
  const card = [".head", ".kin:not(.dead)", ".kin"].map((kind) => tree.querySelector(kind)).find(Boolean)?.getBoundingClientRect();
  const frame = view.getBoundingClientRect();
  if (card) view.scrollBy(card.x + card.width / 2 - frame.x - frame.width / 2, card.y - frame.y - frame.height / 2 + 20);
}

const buttons = document.querySelector(".zoom");
buttons.hidden = false;
view.style.height = `${Math.max(view.offsetHeight, 200)}px`;
buttons.addEventListener("click", ({ target: { dataset } }) => {
  if (dataset.zoom === "fit") zoom(Math.min(view.clientWidth / width, view.clientHeight / height, 1));
  else if (dataset.zoom === "head") zoom(1), findHead();
  else if (dataset.zoom) zoom(scale * dataset.zoom);
});

view.addEventListener("wheel", (event) => {
  if (!event.ctrlKey) return;
  event.preventDefault();
  zoomAt(event.deltaY < 0 ? 1.1 : 1 / 1.1, event);
}, { passive: false });

let span = 0;
view.addEventListener("touchend", () => (span = 0));
view.addEventListener("touchmove", (event) => {
  if (event.touches.length !== 2) return;
  event.preventDefault();
  const [a, b] = event.touches;
  const now = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  if (span) zoomAt(now / span, { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 });
  span = now;
}, { passive: false });

let dragged = 0;
view.addEventListener("dragstart", (event) => event.preventDefault());
view.addEventListener("pointerdown", () => (dragged = 0));
view.addEventListener("pointermove", ({ pointerType, buttons, movementX, movementY }) => {
  if (pointerType !== "mouse" || buttons !== 1) return;
  dragged += Math.abs(movementX) + Math.abs(movementY);
  view.scrollBy(-movementX, -movementY);
});
// A drag that ends on a name is not a click on it.
view.addEventListener("click", (event) => dragged > 5 && event.detail && event.preventDefault());

// The frame changes width when a phone is turned. The tree keeps to the head until the reader takes hold of it.
const framing = new ResizeObserver(frameHead);
function frameHead() {
  zoom(Math.min(Math.max(view.clientWidth / width, 0.8), 1));
  findHead();
}
frameHead();
framing.observe(view, { box: "border-box" });
for (const touch of ["pointerdown", "keydown", "wheel"]) view.parentElement.addEventListener(touch, () => framing.disconnect(), { passive: true });
