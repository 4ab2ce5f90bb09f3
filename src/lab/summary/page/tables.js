// A heading sorts its table, and sorts it the other way when pressed again. Laying rows out is what
// takes the time, so a long table shows a page of them. On paper it shows them all.

const byId = (id) => document.getElementById(id);
const grouped = (number) => number.toLocaleString("en", { maximumSignificantDigits: 12 });
const collator = new Intl.Collator("en", { numeric: true });
const ROWS_A_PAGE = 100;

class Table {
  constructor(table, pager) {
    Object.assign(this, { body: table.tBodies[0], rows: [...table.tBodies[0].rows], first: 0, pager });
    for (const heading of table.tHead.rows[0].cells) heading.addEventListener("click", () => this.sortBy(heading));
    this.addSorter(table);
    if (!pager) return;
    const [earlier, later] = pager.children;
    earlier.addEventListener("click", () => this.showFrom(this.first - ROWS_A_PAGE));
    later.addEventListener("click", () => this.showFrom(this.first + ROWS_A_PAGE));
    addEventListener("beforeprint", () => this.body.replaceChildren(...this.rows));
    addEventListener("afterprint", () => this.showFrom(this.first));
    pager.hidden = this.rows.length <= ROWS_A_PAGE;
    this.showFrom(0);
  }

  // A phone hides the columns of names, and their headings with them.
  addSorter(table) {
    const headings = [...table.tHead.rows[0].cells];
    const menu = document.createElement("select");
    menu.append(new Option("", ""), ...headings.map((heading) => new Option(heading.textContent)));
    menu.addEventListener("change", () => menu.selectedIndex > 0 && this.sortBy(headings[menu.selectedIndex - 1]));
    const label = Object.assign(document.createElement("label"), { className: "sorter" });
    label.append("Sort by", menu);
    table.parentNode.before(label);
  }

  showFrom(first) {
    if (!this.pager) return this.body.replaceChildren(...this.rows);
    const [[earlier, later, label], all] = [this.pager.children, this.rows.length];
    const end = Math.min(first + ROWS_A_PAGE, all);
    this.first = first;
    this.body.replaceChildren(...this.rows.slice(first, end));
    this.body.closest(".scroll").scrollTop = 0;
    [earlier.disabled, later.disabled] = [first === 0, end === all];
    label.textContent = `${grouped(first + 1)} to ${grouped(end)} of ${grouped(all)}`;
  }

  sortBy(heading) {
    const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");

    const keyed = this.rows.map((row) => {
      const { dataset: { value }, textContent: text } = row.cells[heading.cellIndex];
      return { row, text, number: Number(value), isEmpty: value === undefined && ["", "-"].includes(text) };
    });
    // A cell with no value goes last in either direction.
    keyed.sort((a, b) => a.isEmpty - b.isEmpty
      || direction * (Number.isNaN(a.number) ? collator.compare(a.text, b.text) : a.number - b.number));
    this.rows = keyed.map(({ row }) => row);
    this.showFrom(0);
  }
}

for (const table of document.querySelectorAll("#summary, #folders")) new Table(table, null);
new Table(byId("runs"), byId("pager"));
