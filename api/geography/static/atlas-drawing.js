// Drawing the atlas by tapping it. Each tap loads the page again, so what the moderator had set is carried over.
import { tapped } from "./atlas-details.js";

const SPAN = 1000;

export function drawOn({ frame, lands }, view) {
  const placing = document.querySelector("[data-placing]");
  const routing = document.querySelector("[data-routing]");
  const undo = frame.querySelector(".map-undo");

  function send(form, moved) {
    const kept = { view: [view.x, view.y, view.zoom], top: frame.getBoundingClientRect().top, days: routing.elements.days.value, moved };
    sessionStorage.setItem(location.pathname, JSON.stringify(kept));
    form.submit();
  }

  function place(territory, [x, y], moved) {
    placing.elements.territory.value = territory;
    placing.elements.x.value = x;
    placing.elements.y.value = y;
    send(placing, moved);
  }

  const kept = JSON.parse(sessionStorage.getItem(location.pathname));
  sessionStorage.removeItem(location.pathname);
  if (kept) {
    view.show(...kept.view);
    routing.elements.days.value ||= kept.days;
  }
  if (kept && !document.querySelector("[role=alert]")) {
    scrollBy(0, frame.getBoundingClientRect().top - kept.top);
    undo.hidden = !kept.moved;
    undo.addEventListener("click", () => place(kept.moved.territory, kept.moved.from));
  }

  for (const [form, other] of [[placing, routing], [routing, placing]]) {
    form.addEventListener("input", () => {
      form.elements._tool.checked = true;
      other.elements._tool.checked = false;
    });
  }

  lands.addEventListener("click", (tap) => {
    tap.preventDefault();
    if (placing.elements._tool.checked) {
      const [{ value, dataset }] = placing.elements.territory.selectedOptions;
      // A click that was made with a key has no position.
      if (!value || !tap.detail) return;
      const box = lands.getBoundingClientRect();
      const along = (offset, length) => Math.min(Math.max(Math.round((SPAN * offset) / length), 0), SPAN);
      const point = [along(tap.clientX - box.left, box.width), along(tap.clientY - box.top, box.height)];
      return place(value, point, dataset.from && { territory: value, from: dataset.from.split(" ") });
    }
    const id = tapped(tap);
    const { territory, to } = routing.elements;
    if (!id) return;
    if (!territory.value || territory.value === id) {
      const chosen = lands.querySelector(`[data-territory="${id}"]`).classList.toggle("chosen");
      territory.value = chosen ? id : "";
      lands.querySelector(".picked").setAttribute("d", (chosen && lands.querySelector(`[data-land="${id}"]`)?.getAttribute("d")) || "");
    } else {
      to.value = id;
      send(routing);
    }
  });
}
