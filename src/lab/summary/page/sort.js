// A heading sorts its table, and sorts it the other way when pressed again.

const collator = new Intl.Collator("en", { numeric: true });

function sortBy(heading) {
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) other.ariaSort = null;
  heading.ariaSort = direction > 0 ? "ascending" : "descending";

  const body = heading.closest("table").tBodies[0];
  const keyed = [...body.rows].map((row) => {
    const { dataset: { value }, textContent: text } = row.cells[heading.cellIndex];
    return { row, text, number: value === "inf" ? Infinity : Number(value) };
  });
  // A cell with no value goes last in either direction.
  keyed.sort((a, b) => (a.text === "-") - (b.text === "-")
    || direction * (Number.isNaN(a.number) ? collator.compare(a.text, b.text) : a.number - b.number));
  body.replaceChildren(...keyed.map(({ row }) => row));
}

for (const heading of document.querySelectorAll("th")) heading.addEventListener("click", () => sortBy(heading));
