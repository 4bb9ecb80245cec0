// What is wrong with the page, for someone on a phone, a keyboard or a screen reader.
() => {
  const faults = [];
  const shown = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".skip, .unseen");
  const brush = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const rgba = (colour) => {
    brush.clearRect(0, 0, 1, 1);
    brush.fillStyle = colour;
    brush.fillRect(0, 0, 1, 1);
    return [...brush.getImageData(0, 0, 1, 1).data];
  };
  const light = (colour) => {
    const [r, g, b] = colour.map((c) => ((c /= 255) <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (element) => {
    const colour = rgba(getComputedStyle(element).backgroundColor);
    return colour[3] === 255 || !element.parentElement ? colour : behind(element.parentElement);
  };

  for (const details of document.querySelectorAll("main details")) details.open = true;
  if (document.documentElement.scrollWidth > innerWidth) faults.push("it scrolls sideways");
  if (document.querySelectorAll("h1").length !== 1) faults.push("it has not exactly one h1");
  const ids = [...document.querySelectorAll("[id]")].map((element) => element.id);
  faults.push(...ids.filter((id, n) => ids.indexOf(id) !== n).map((id) => `the id ${id} is used twice`));
  for (const control of document.querySelectorAll("input:not([type=hidden]), select, textarea")) {
    if (!control.labels.length && !control.ariaLabel) faults.push(`the field ${control.name} has no label`);
  }
  for (const control of document.querySelectorAll("a, button, summary")) {
    if (!control.textContent.trim() && !control.ariaLabel) faults.push(`${control.outerHTML} has no name`);
    if (control.getAttribute("tabindex") || (control.matches("a") && !control.getAttribute("href"))) {
      faults.push(`${control.outerHTML} is out of the keyboard's order`);
    }
  }
  for (const element of document.querySelectorAll("body *:not(svg *, option)")) {
    const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (!hasText || !shown(element)) continue;
    const [ink, paper] = [light(rgba(getComputedStyle(element).color)), light(behind(element))];
    if (Math.max(ink / paper, paper / ink) < 4.5) faults.push(`“${element.textContent.slice(0, 30)}” is too faint`);
  }
  // Long names must break, and that must not cost a short word or a number its place on one line.
  const [texts, range] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), new Range()];
  const lines = () => new Set([...range.getClientRects()].map(({ top }) => top)).size;
  while (texts.nextNode()) {
    const text = texts.currentNode;
    range.selectNode(text);
    if (!text.data.trim() || lines() < 2 || !shown(text.parentElement) || text.parentElement.closest("svg, code, pre, .hash")) continue;
    for (const { 0: word, index } of text.data.matchAll(/(?<!\S)[\w,]{2,10}(?=[.:]?(\s|$))/g)) {
      range.setStart(text, index || 1); // a paragraph's first letter may be a tall initial
      range.setEnd(text, index + word.length);
      if (lines() > 1) faults.push(`“${word}” is cut in two`);
    }
  }
  return faults;
}
