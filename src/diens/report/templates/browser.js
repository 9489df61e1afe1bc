// Corpus text reaches the page only through textContent.
const { sentences, examples, totals } = JSON.parse(document.getElementById("error-data").textContent);
const filters = [...document.querySelectorAll("#filters select")];
const list = document.getElementById("examples");
const more = document.getElementById("more");
const PAGE = 20;
let chosen = [];

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function marksAt(example, position) {
  const inside = (span) => span && span[0] <= position && position < span[1];
  const marks = { pronoun: position === example.position, gold: inside(example.gold), predicted: inside(example.predicted) };
  return Object.keys(marks).filter((name) => marks[name]).join(" ");
}

function passage(example) {
  const paragraph = element("p", "");
  paragraph.lang = "nl";
  let expected = null;
  let open = null;
  for (const [start, number] of example.context) {
    if (expected !== null && expected !== start) paragraph.append(" […]");
    sentences[number].forEach((word, offset) => {
      const marks = marksAt(example, start + offset);
      if (open && open.className === marks) {
        open.textContent += ` ${word}`;
      } else {
        open = marks ? element("mark", word, marks) : null;
        paragraph.append(" ", open ?? word);
      }
    });
    expected = start + sentences[number].length;
  }
  return paragraph;
}

function showMore() {
  for (const example of chosen.slice(list.children.length, list.children.length + PAGE)) {
    const verdict = example.strictOnly ? "fails the strict score only" : "no right antecedent";
    const linked = example.predicted ? "" : " · linked to no name or noun";
    const where = [example.model, example.set, example.role, example.document, verdict].join(" · ");
    const item = element("li", "");
    item.append(element("p", where + linked, "where"), passage(example));
    list.append(item);
  }
  more.hidden = list.children.length >= chosen.length;
}

function filter() {
  const matches = (row) => filters.every(({ name, value }) => !value || row[name] === value);
  const total = totals.filter(matches).reduce((sum, row) => sum + row.count, 0);
  chosen = examples.filter(matches);
  const held = chosen.length < total ? `, of which ${chosen.length} are here` : "";
  document.getElementById("count").textContent = `${total} error${total === 1 ? "" : "s"}${held}`;
  list.replaceChildren();
  showMore();
}

for (const select of filters) {
  for (const value of new Set(totals.map((row) => row[select.name]))) select.add(new Option(value, value));
  select.addEventListener("change", filter);
}
more.addEventListener("click", showMore);
filter();
