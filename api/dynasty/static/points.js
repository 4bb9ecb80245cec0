// Counts skill points as they are spent, in any form that has skills, and an age as a field or in `data-age`.

for (const form of document.querySelectorAll("[data-points] form")) {
  const given = form.closest("[data-points]").dataset;
  const table = Object.entries(JSON.parse(given.points));
  const skills = form.querySelector("[data-name=skills]");
  const tally = Object.assign(document.createElement("p"), { role: "status" });
  skills.querySelector("legend").after(tally);

  const count = () => {
    const age = form.elements.age?.valueAsNumber ?? Number(given.age);
    const due = Math.max(0, ...table.filter(([from]) => age >= from).map(([, points]) => points));
    const spent = [...skills.elements].reduce((sum, input) => sum + (input.valueAsNumber || 0), 0);
    skills.hidden = skills.disabled = (form.elements.role?.value ?? "main") !== "main" || !skills.elements.length;
    tally.className = spent > due ? "error" : "hint";
    tally.textContent = !due ? `Give an age of ${table[0]?.[0] ?? 0} or more to see the points.`
      : spent > due ? `${spent - due} too many: age ${age} has ${due} points.`
      : spent < due ? `${due - spent} of ${due} points left to spend.`
      : `All ${due} points are spent.`;
  };
  form.addEventListener("input", count);
  count();
}
