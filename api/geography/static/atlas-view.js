// Panning and zooming the map with fingers, a mouse, keys or buttons.

// Pixels that a finger may move and still be tapping, and milliseconds of stillness after which the map is redrawn.
const TAP = 6;
const SETTLE = 120;
const KEYS = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class View {
  // The map's left edge, top edge and width in the frame, in pixels.
  x = 0;
  y = 0;
  width = 0;
  #pointers = new Map();
  #moved = 0;
  #drawnWidth = 0;
  #fitted = 0;
  #timer;

  constructor(map, redrawn) {
    Object.assign(this, { map, frame: map.frame, redrawn });
    const box = map.lands.querySelector(".ground").viewBox.baseVal;
    this.aspect = box.width / box.height;
    this.frame.classList.add("live");
    this.frame.querySelector(".map-zoom").hidden = false;
    this.#fit();
    addEventListener("resize", () => this.frame.clientWidth !== this.frameWidth && this.#fit());
    this.#listenToPointers();
    this.#listenToControls();
  }

  get zoom() {
    return this.width / this.#fitted;
  }

  #fit() {
    const zoom = this.zoom || 1;
    const width = (this.frameWidth = this.frame.clientWidth);
    this.frame.style.height = `${Math.min(Math.max(width / this.aspect, 380), Math.max(innerHeight * 0.78, 260))}px`;
    this.#fitted = Math.min(width, this.frame.clientHeight * this.aspect);
    this.show(this.x, this.y, zoom);
    this.#redraw();
  }

  // While it moves, the map is only stretched. Drawing a large one again would be too slow for a finger.
  show(x, y, zoom) {
    const within = (start, length, room) => (length <= room ? (room - length) / 2 : clamp(start, room - length, 0));
    this.width = this.#fitted * this.#allowed(zoom);
    this.x = within(x, this.width, this.frame.clientWidth);
    this.y = within(y, this.width / this.aspect, this.frame.clientHeight);
    this.frame.classList.toggle("zoomed", this.zoom > 1.01);
    this.#place();
    clearTimeout(this.#timer);
    if (this.width !== this.#drawnWidth) this.#timer = setTimeout(() => this.#redraw(), SETTLE);
  }

  #allowed(zoom) {
    return clamp(zoom, 1, Math.max(12, 9000 / this.#fitted));
  }

  #place() {
    this.map.lands.style.transform = `translate(${Math.round(this.x)}px, ${Math.round(this.y)}px) scale(${this.width / this.#drawnWidth})`;
  }

  #redraw() {
    this.#drawnWidth = this.width;
    this.map.lands.style.width = `${this.width}px`;
    this.#place();
    this.redrawn();
  }

  // The point (x, y) of the frame stays still.
  zoomBy(factor, x = this.frame.clientWidth / 2, y = this.frame.clientHeight / 2) {
    const zoom = this.#allowed(this.zoom * factor);
    const by = zoom / this.zoom;
    this.show(x - (x - this.x) * by, y - (y - this.y) * by, zoom);
  }

  panBy(across, down) {
    this.show(this.x + across, this.y + down, this.zoom);
  }

  #inFrame({ clientX, clientY }) {
    const { left, top } = this.frame.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  // The middle of the fingers that are down, and how far apart they are.
  #grip() {
    const [[x, y], [otherX, otherY] = [x, y]] = this.#pointers.values();
    return [(x + otherX) / 2, (y + otherY) / 2, Math.hypot(x - otherX, y - otherY)];
  }

  #listenToPointers() {
    const { frame } = this;
    const onMap = ({ target }) => !target.closest("button, .card");
    frame.addEventListener("pointerdown", (event) => {
      if (!this.#pointers.size) this.#moved = 0;
      if (onMap(event) && !event.button) this.#pointers.set(event.pointerId, this.#inFrame(event));
    });
    addEventListener("pointermove", (event) => {
      if (!this.#pointers.has(event.pointerId)) return;
      const [wasX, wasY, wasApart] = this.#grip();
      this.#pointers.set(event.pointerId, this.#inFrame(event));
      const [x, y, apart] = this.#grip();
      this.#moved += Math.hypot(x - wasX, y - wasY, apart - wasApart);
      if (wasApart && apart) this.zoomBy(apart / wasApart, wasX, wasY);
      this.panBy(x - wasX, y - wasY);
    });
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, (event) => this.#pointers.delete(event.pointerId));
    // One finger scrolls the page while the whole map shows. The browser must know when a gesture is the map's.
    // Otherwise it takes a flick for a scroll that is still gliding, and uses the next tap to stop it.
    frame.addEventListener("touchmove", (event) => {
      if (event.touches.length > 1 || (this.zoom > 1.01 && this.#moved > TAP && onMap(event))) event.preventDefault();
    }, { passive: false });
    frame.addEventListener("dragstart", (event) => event.preventDefault());
    frame.addEventListener("click", (event) => {
      if (this.#moved <= TAP || !event.detail) return;
      event.preventDefault();
      event.stopPropagation();
    }, { capture: true });
    frame.addEventListener("dblclick", (event) => onMap(event) && this.zoomBy(2, ...this.#inFrame(event)));
    frame.addEventListener("wheel", (event) => {
      if (!onMap(event) || !(event.ctrlKey || this.zoom > 1.01 || frame.contains(document.activeElement))) return;
      if (event.deltaY > 0 && this.zoom <= 1 && !event.ctrlKey) return;
      event.preventDefault();
      const step = clamp(event.deltaY * (event.ctrlKey || event.deltaMode ? 8 : 2), -220, 220);
      this.zoomBy(Math.exp(-step / 1000), ...this.#inFrame(event));
    }, { passive: false });
  }

  #listenToControls() {
    const { frame } = this;
    for (const button of frame.querySelectorAll("[data-zoom]")) {
      button.addEventListener("click", () => this.zoomBy(Number(button.dataset.zoom)));
    }
    frame.addEventListener("keydown", (event) => {
      const factor = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 }[event.key];
      if (event.ctrlKey || event.metaKey || event.altKey || !(factor || (KEYS[event.key] && this.zoom > 1))) return;
      event.preventDefault();
      factor ? this.zoomBy(factor) : this.panBy(...KEYS[event.key]);
    });
    // A browser scrolls the frame to a seat that is reached with the Tab key. The map moves instead.
    frame.addEventListener("scroll", () => {
      this.panBy(-frame.scrollLeft, -frame.scrollTop);
      frame.scrollTo(0, 0);
    });
  }
}
