// The page's style and script. Neither ever holds text from a model.
#ifndef PREFLITE_CLI_HTML_ASSETS_HPP_
#define PREFLITE_CLI_HTML_ASSETS_HPP_

namespace cli {

constexpr const char* kPageStyle = R"css(
:root { color-scheme: light dark; --ink: #1c2430; --dim: #5b6675; --paper: #fff; --panel: #f5f7fa;
  --line: #cfd6e0; --blue: #d5e5fb; --green: #d7f0de; --hot: #c2410c; --warm: #fdd9b5; }
@media (prefers-color-scheme: dark) { :root { --ink: #e4e9f0; --dim: #9aa6b6; --paper: #14181f;
  --panel: #1c222c; --line: #3a4454; --blue: #24406b; --green: #1f4a31; --hot: #fb923c; --warm: #70401a; } }
body { font: 14px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper);
  max-width: 1320px; margin: 0 auto; padding: 12px 24px 40px; }
h1 { font-size: 22px; margin: 8px 0; overflow-wrap: anywhere; }
h2 { font-size: 16px; margin: 18px 0 6px; }
h3 { font-size: 13px; margin: 8px 12px 0; }
p { margin: 4px 0; }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(480px, 100%), 1fr)); gap: 0 24px; }
.pair > * { min-width: 0; }
.panel { background: var(--panel); border: 1px solid var(--line); border-radius: 6px; overflow: auto; }
.picture { height: 490px; }
.long { max-height: 640px; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: left; vertical-align: top; padding: 2px 10px; overflow-wrap: break-word; max-width: 420px; }
th { color: var(--dim); font-size: 12px; background: var(--panel); position: sticky; top: 0; }
td:first-child { white-space: nowrap; }
th button { all: unset; cursor: pointer; white-space: nowrap; }
th button:focus-visible { outline: 2px solid var(--hot); }
th[aria-sort=ascending] button::after { content: " \25b2"; }
th[aria-sort=descending] button::after { content: " \25bc"; }
#layers td { border-top: 1px solid var(--line); font-size: 12px; max-width: 420px; }
#layers tbody tr, .box[data-node] { cursor: pointer; }
tr.picked { background: var(--warm); }
.number { text-align: right; font-variant-numeric: tabular-nums; }
.finding { border-left: 4px solid var(--line); padding: 2px 10px; margin: 6px 0; overflow-wrap: anywhere; }
.finding.error { border-color: #dc2626; } .finding.warning { border-color: #d97706; }
.dim { color: var(--dim); fill: var(--dim); }
input { font: inherit; font-size: 13px; margin-left: 12px; width: 240px; }
svg { display: block; margin: 4px auto; font: 12px ui-monospace, monospace; fill: var(--ink); }
.edges path { fill: none; stroke: var(--dim); stroke-linejoin: round; }
.box rect { fill: var(--paper); stroke: var(--line); }
.weighted rect { fill: var(--blue); } .io rect { fill: var(--green); }
.box.peak rect { stroke: var(--hot); stroke-width: 2; } .box.picked rect { fill: var(--warm); }
.plot { display: flex; width: max-content; margin: 0 auto; }
.axis { position: sticky; left: 0; background: var(--panel); }
.grid { stroke: var(--line); }
.block { fill: var(--blue); stroke: var(--dim); stroke-width: .5; } .at-peak { fill: var(--warm); }
#peak { fill: var(--hot); } #peak path { stroke: var(--hot); stroke-dasharray: 4 3; }
)css";

constexpr const char* kPageScript = R"js(
const table = document.getElementById("layers");
const rows = [...table.tBodies[0].rows];
const boxes = new Map([...document.querySelectorAll("[data-node]")].map(box => [box.dataset.node, box]));
const rowOf = new Map(rows.map(row => [row.cells[0].textContent, row]));

function reveal(element) {
  const panel = element.closest(".panel");
  const inner = element.getBoundingClientRect(), outer = panel.getBoundingClientRect();
  panel.scrollTop += inner.top + inner.height / 2 - outer.top - outer.height / 2;
  if (element instanceof SVGElement) panel.scrollLeft += inner.left + inner.width / 2 - outer.left - outer.width / 2;
}
function pick(node) {
  document.querySelectorAll(".picked").forEach(element => element.classList.remove("picked"));
  for (const element of [boxes.get(node), rowOf.get(node)]) {
    element.classList.add("picked");
    reveal(element);
  }
}
boxes.forEach((box, node) => box.addEventListener("click", () => pick(node)));
rowOf.forEach((row, node) => row.addEventListener("click", () => pick(node)));

const order = new Intl.Collator("en", {numeric: true});
[...table.tHead.rows[0].cells].forEach((heading, column) => heading.addEventListener("click", () => {
  const was = heading.getAttribute("aria-sort");
  const sign = was === "ascending" || (!was && column > 0 && heading.matches(".number")) ? -1 : 1;
  table.querySelectorAll("th").forEach(other => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const key = row => row.cells[column].textContent.replaceAll(heading.matches(".number") ? "," : "\0", "");
  table.tBodies[0].replaceChildren(...[...rows].sort((a, b) => sign * order.compare(key(a), key(b))));
}));

const search = document.getElementById("search");
function findFrom(start) {
  const wanted = search.value.trim().toLowerCase();
  const fits = row => [1, 4].some(cell => row.cells[cell].textContent.toLowerCase().includes(wanted));
  const row = rowOf.get(wanted) ?? [...rows.slice(start), ...rows].find(fits);
  if (wanted && row) pick(row.cells[0].textContent);
}
search.addEventListener("input", () => findFrom(0));
search.addEventListener("keydown", event => {
  if (event.key === "Enter") findFrom(rows.findIndex(row => row.matches(".picked")) + 1);
});

const peak = document.querySelector("#peak path");
if (peak) reveal(peak);
)js";

}  // namespace cli

#endif  // PREFLITE_CLI_HTML_ASSETS_HPP_
