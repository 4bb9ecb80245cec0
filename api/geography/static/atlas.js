// The atlas, and the page for drawing it. Without scripts, the map is still drawn and its seats are still links.
import { showDetails } from "./atlas-details.js";
import { drawOn } from "./atlas-drawing.js";
import { placeLabels } from "./atlas-labels.js";
import { View } from "./atlas-view.js";
import { playYears } from "./atlas-years.js";

const frame = document.querySelector(".lands-frame");
if (frame) {
  const readFacts = () => JSON.parse(frame.querySelector("#map-layers > script").textContent);
  const map = { frame, lands: frame.querySelector(".lands"), facts: readFacts() };
  const view = new View(map, () => placeLabels(map));
  if (document.querySelector("#drawing")) {
    drawOn(map, view);
  } else {
    const showAgain = showDetails(map);
    playYears(map, () => {
      map.facts = readFacts();
      placeLabels(map);
      showAgain();
    });
  }
}
