// Puts one long word in the place of every name, and lists the elements that then make the page scroll sideways.
([names, longest]) => {
  const escaped = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const anyName = new RegExp(`(?<!\\w)(${escaped.join("|")})(?!\\w)`, "g");
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    // The server shortens the names that it draws in a picture.
    if (!text.parentElement.closest("svg, script")) text.data = text.data.replace(anyName, longest);
  }

  const root = document.documentElement;
  if (root.scrollWidth <= root.clientWidth) return [];
  const clips = (element) => getComputedStyle(element).overflowX !== "visible";
  const clipped = (element) => element && (clips(element) || clipped(element.parentElement));
  const right = (element) => element.getBoundingClientRect().left + Math.max(element.scrollWidth, element.offsetWidth);
  const out = [...document.body.querySelectorAll("*")].filter((element) => right(element) > root.clientWidth + 1 && !clipped(element));
  const called = (element) => [element.localName, ...element.classList].join(".");
  const path = (element) => (element === document.body ? [] : [...path(element.parentElement), called(element)]);
  const innermost = out.filter((element, n) => !element.contains(out[n + 1] ?? null));
  return ["long names make it scroll sideways", ...new Set(innermost.map((element) => path(element).slice(-4).join(" > ")))].slice(0, 6);
}
