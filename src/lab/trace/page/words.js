
// States that are written out, with what the last move changed marked. A problem's text only ever goes in as text nodes.

// With more facts than this, those that changed come first.
const MOST_FACTS_IN_ORDER = 40;
const collator = new Intl.Collator("en", { numeric: true });

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// Where spaces part the cells of a drawing, a cell is marked whole. Otherwise each letter is a cell.
function markedLine(line, before) {
  const cells = line.includes(" ") ? line.match(/[\p{L}\p{N}]+|[^]/gu) : [...line];
  let end = 0;
  return cells.map((cell) => {
    end += cell.length;
    return cell === before.slice(end - cell.length, end) ? cell : element("mark", "", cell);
  });
}

function textOf(node) {
  const [text, before] = [node.picture.text || node.picture.node || node.name, node.parent?.picture.text];
  const words = element("div", node.picture.text ? "words text" : "words", text);
  if (isDrawn(node) && before?.length === text.length) {
    const old = before.split(/(?<=\n)/);
    words.replaceChildren(...text.split(/(?<=\n)/).flatMap((line, row) => markedLine(line, old[row] ?? "")));
  }
  words.classList.toggle("lines", isDrawn(node));
  return words;
}

const titled = (title, items) => element("div", "set", ...(title ? [element("b", "", title)] : []), ...items);

function piecesOf(node) {
  const [[columns, rows], cells] = [node.picture.pieces.size, cellsOf(node)];
  const before = node.parent?.picture.pieces ? cellsOf(node.parent) : cells;
  return Array.from({ length: rows }, (_, row) => {
    const spots = Array.from({ length: columns - 1 }, (_, spot) => row * columns + 1 + spot).filter((place) => cells.get(place));
    const piece = (place) => element(cells.get(place) === before.get(place) ? "span" : "mark", "", cells.get(place));
    return titled(cells.get(row * columns), spots.map(piece));
  });
}

// Facts are stored as their changes from the parent's.
function setsOf(node) {
  const changes = [node.picture.facts];
  for (let above = node; !changes[0].titles; above = above.parent) changes.unshift(above.parent.picture.facts);
  const sets = changes[0].titles.map((title) => ({ title, facts: new Set() }));
  for (const { added, removed } of changes) {
    for (const [set, fact] of removed) sets[set].facts.delete(fact);
    for (const [set, fact] of added) sets[set].facts.add(fact);
  }
  return sets;
}

function factsOf(node) {
  const earlier = node.parent?.picture.facts ? setsOf(node.parent) : [];
  return setsOf(node).flatMap(({ title, facts }, set) => {
    const before = earlier[set]?.facts ?? facts;
    const tagOf = (fact) => (!facts.has(fact) ? "del" : before.has(fact) ? "span" : "mark");
    const all = [...new Set([...facts, ...before])].sort(collator.compare);
    if (all.length > MOST_FACTS_IN_ORDER) all.sort((one, other) => (tagOf(one) === "span") - (tagOf(other) === "span"));
    return all.length ? [titled(title, all.map((fact) => element(tagOf(fact), "", fact)))] : [];
  });
}

// Shows a state's text as large as its holder allows.
function showWords(holder, node) {
  if (isListed(node)) {
    const sets = element("div", "sets", ...(node.picture.facts ? factsOf : piecesOf)(node));
    holder.append(sets);
    // Below the least size, it scrolls.
    for (const size of [1.1, 1, 0.9, 0.8, 0.7]) {
      if (sets.scrollHeight > sets.clientHeight) sets.style.fontSize = `${size}em`;
    }
    return;
  }
  const words = holder.appendChild(textOf(node));
  // A font cannot always be made small enough, so the whole text is scaled.
  const room = 0.96 * Math.min(holder.clientWidth / words.offsetWidth, holder.clientHeight / words.offsetHeight);
  if (room < 1) words.style.scale = room;
}
