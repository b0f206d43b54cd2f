// The page's script. It never holds text from a model.
#ifndef PREFLITE_CLI_HTML_SCRIPT_HPP_
#define PREFLITE_CLI_HTML_SCRIPT_HPP_

namespace cli {

constexpr const char* kPageScript = R"js(
const byNode = name => new Map([...document.querySelectorAll(`[data-${name}]`)].map(one => [one.dataset[name], one]));
const table = document.getElementById("layers");
const rows = [...table.tBodies[0].rows];
const nodeOf = element => element.dataset.node ?? element.cells[0].textContent;
const rowOf = new Map(rows.map(row => [nodeOf(row), row]));
const boxOf = byNode("node");
const detailsOf = byNode("details");
const details = document.getElementById("details");
const hint = details.firstChild;

function reveal(element) {
  const panel = element.closest(".panel");
  const inner = element.getBoundingClientRect(), outer = panel.getBoundingClientRect();
  panel.scrollTop += inner.top + inner.height / 2 - outer.top - outer.height / 2;
  if (element instanceof SVGElement) panel.scrollLeft += inner.left + inner.width / 2 - outer.left - outer.width / 2;
}

// The graph and the table are one stop each for the tab key, at the layer that was last picked.
let stops = [];
function moveStops(node) {
  stops.forEach(element => element.removeAttribute("tabindex"));
  stops = [boxOf.get(node), rowOf.get(node)];
  stops.forEach(element => element.setAttribute("tabindex", 0));
}

// With no node, nothing is picked.
function pick(node) {
  stops.forEach(element => element.classList.remove("picked"));
  details.replaceChildren(node === undefined ? hint : detailsOf.get(node).content.cloneNode(true));
  if (node === undefined) return;
  moveStops(node);
  for (const element of stops) {
    element.classList.add("picked");
    reveal(element);
  }
}

function offer(area, selector, inOrder) {
  area.addEventListener("click", event => {
    const element = event.target.closest(selector);
    if (element) pick(nodeOf(element));
  });
  area.addEventListener("keydown", event => {
    if (!event.target.matches(selector)) return;
    const all = inOrder(), at = all.indexOf(event.target);
    const next = all[{ArrowDown: at + 1, ArrowRight: at + 1, ArrowUp: at - 1, ArrowLeft: at - 1, Home: 0,
                      End: all.length - 1, Enter: at, " ": at}[event.key]];
    if (!next) return;
    event.preventDefault();
    pick(nodeOf(next));
    next.focus();
  });
}
offer(document.getElementById("graph"), "[data-node]", () => [...boxOf.values()]);
offer(table, "tbody tr", () => [...table.tBodies[0].rows]);
if (rows.length) moveStops(nodeOf(rows[0]));

document.querySelectorAll("[data-pick]").forEach(link => link.addEventListener("click", event => {
  event.preventDefault();
  pick(link.dataset.pick);
  document.getElementById("graph").scrollIntoView();
  boxOf.get(link.dataset.pick).focus({preventScroll: true});
}));

const order = new Intl.Collator("en", {numeric: true});
[...table.tHead.rows[0].cells].forEach((heading, column) => heading.addEventListener("click", () => {
  const was = heading.getAttribute("aria-sort");
  const sign = was === "ascending" || (!was && column > 0 && heading.matches(".number")) ? -1 : 1;
  table.querySelectorAll("th").forEach(other => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const key = row => row.cells[column].textContent.replaceAll(heading.matches(".number") ? "," : "\0", "");
  const sorted = document.createDocumentFragment();
  for (const row of [...rows].sort((a, b) => sign * order.compare(key(a), key(b)))) sorted.append(row);
  table.tBodies[0].append(sorted);
}));

let layers;
function matchesFor(typed) {
  layers ??= rows.map(row => ({
    node: nodeOf(row), op: row.cells[1].textContent.toLowerCase(), name: row.cells[4].textContent,
    tensors: [...detailsOf.get(nodeOf(row)).content.querySelectorAll(".name")].map(name => name.textContent.toLowerCase())}));
  const wanted = typed.toLowerCase();
  const bestFirst = [
    layer => layer.name === typed,
    layer => layer.node === wanted,
    layer => layer.name.toLowerCase().split(";").includes(wanted) || layer.name.toLowerCase() === wanted,
    layer => layer.op === wanted || layer.tensors.includes(wanted),
    layer => layer.name.toLowerCase().includes(wanted) || layer.op.includes(wanted),
    layer => layer.tensors.some(name => name.includes(wanted))];
  return [...new Set(bestFirst.flatMap(fits => layers.filter(fits).map(layer => layer.node)))];
}

const search = document.getElementById("search");
let matches = [], shown = 0;
function show(at) {
  shown = matches.length ? (at + matches.length) % matches.length : 0;
  pick(matches[shown]);
  document.getElementById("matches").textContent = !search.value.trim() ? "" : !matches.length ? "Nothing matches."
    : `${shown + 1} of ${matches.length}` + (matches.length > 1 ? "; Enter goes to the next" : "");
}
search.addEventListener("input", () => {
  matches = search.value.trim() ? matchesFor(search.value.trim()) : [];
  show(0);
});
search.addEventListener("keydown", event => {
  if (event.key === "Enter") show(shown + (event.shiftKey ? -1 : 1));
});

const peak = document.getElementById("peak");
if (peak) reveal(peak);
)js";

}  // namespace cli

#endif  // PREFLITE_CLI_HTML_SCRIPT_HPP_
