// The page's style. It never holds text from a model.
#ifndef PREFLITE_CLI_HTML_STYLE_HPP_
#define PREFLITE_CLI_HTML_STYLE_HPP_

namespace cli {

constexpr const char* kPageStyle = R"css(
:root { color-scheme: light dark; --ink: #1c2430; --dim: #5b6675; --paper: #fff; --panel: #f5f7fa;
  --line: #cfd6e0; --blue: #d5e5fb; --green: #d7f0de; --link: #1d4ed8; --chosen: #fef08a;
  --peak: #7e22ce; --alive: #e9d5ff; --error: #dc2626; --warning: #b45309; }
@media (prefers-color-scheme: dark) { :root { --ink: #e4e9f0; --dim: #9aa6b6; --paper: #14181f;
  --panel: #1c222c; --line: #3a4454; --blue: #24406b; --green: #1f4a31; --link: #93c5fd; --chosen: #55490c;
  --peak: #d8b4fe; --alive: #4c2a73; --error: #f87171; --warning: #fbbf24; } }
body { font: 14px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper);
  max-width: 1320px; margin: 0 auto; padding: 12px 24px 40px; overflow-wrap: anywhere; }
h1 { font-size: 22px; margin: 8px 0; }
h2 { font-size: 16px; margin: 18px 0 6px; }
h3 { font-size: 13px; margin: 8px 12px 0; }
p { margin: 4px 0; }
a { color: var(--link); white-space: nowrap; }
:focus-visible { outline: 2px solid var(--link); outline-offset: -1px; }
.dim { color: var(--dim); fill: var(--dim); }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(480px, 100%), 1fr)); gap: 0 24px; }
.beside { display: grid; grid-template-columns: 3fr 2fr; gap: 8px 24px; }
.pair > *, .beside > * { min-width: 0; }
.panel { background: var(--panel); border: 1px solid var(--line); border-radius: 6px; overflow: auto; box-sizing: border-box; }
.picture { height: 495px; }
.long { max-height: 640px; }

table { border-collapse: collapse; width: 100%; }
th, td { text-align: left; vertical-align: top; padding: 2px 8px; }
th { color: var(--dim); font-size: 12px; background: var(--panel); position: sticky; top: 0; overflow-wrap: normal; }
td:first-child, .number, #parts td:nth-child(2), #peaks td:nth-child(2) { overflow-wrap: normal; }
.label, #ends td:first-child, #ends td:nth-child(3) { white-space: nowrap; }
#ops td:first-child { overflow-wrap: anywhere; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
th button { font: inherit; color: inherit; background: none; border: 0; padding: 2px 0; cursor: pointer; white-space: nowrap; }
th[aria-sort=ascending] button::after { content: " \25b2"; }
th[aria-sort=descending] button::after { content: " \25bc"; }
#layers tbody tr { border-top: 1px solid var(--line); font-size: 12px; scroll-margin-top: 60px; }
#layers td:nth-child(2) { min-width: 12.5em; }
#layers tbody tr, .box[data-node] { cursor: pointer; }
tr.picked { background: var(--chosen); }

.error { --mark: var(--error); } .warning { --mark: var(--warning); } .note { --mark: var(--dim); }
.finding { border-left: 4px solid var(--mark); padding: 2px 10px; margin: 6px 0; }
input { font: inherit; width: min(260px, 100%); box-sizing: border-box; }
#legend { display: flex; flex-wrap: wrap; gap: 2px 14px; list-style: none; margin: 6px 0; padding: 0; font-size: 12px; }
.key { display: inline-block; width: 16px; height: 16px; box-sizing: border-box; vertical-align: middle; text-align: center;
  font: bold 12px/14px ui-monospace, monospace; border: 1px solid var(--line); border-radius: 3px; }
.key.error, .key.warning, .key.note { background: var(--mark); color: var(--paper); border-radius: 50%; }
.key.peak { border: 2px dashed var(--peak); } .key.weighted { background: var(--blue); }
.key.io { background: var(--green); } .key.chosen { background: var(--chosen); }
#details { max-height: 495px; padding: 6px 12px; }
#details h3 { font-size: 14px; margin: 4px 0; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 6px 12px; margin: 8px 0; font-size: 13px; }
dt { color: var(--dim); } dd { margin: 0; } .name { font-family: ui-monospace, monospace; font-size: 12px; }

svg { display: block; margin: 4px auto; font: 12px ui-monospace, monospace; fill: var(--ink); }
.edges path { fill: none; stroke: var(--dim); stroke-linejoin: round; }
.box rect { fill: var(--paper); stroke: var(--line); }
.box.weighted rect { fill: var(--blue); } .box.io rect { fill: var(--green); } .box.picked rect { fill: var(--chosen); }
.box.error rect, .box.warning rect { stroke: var(--mark); stroke-width: 2; }
.box.peak rect { stroke: var(--peak); stroke-width: 2; stroke-dasharray: 5 3; }
.box circle { fill: var(--mark); } .mark { fill: var(--paper); font-weight: bold; text-anchor: middle; }
.box:focus-visible { outline-offset: 3px; }
.plot { display: flex; width: max-content; margin: 0 auto; }
.axis { position: sticky; left: 0; background: var(--panel); }
.grid { stroke: var(--line); }
.block { fill: var(--blue); stroke: var(--dim); stroke-width: .5; } .at-peak { fill: var(--alive); }
#peak { fill: var(--peak); } #peak path { stroke: var(--peak); stroke-dasharray: 4 3; }

@media (max-width: 860px) {
  body { padding: 8px 12px 32px; }
  .beside { grid-template-columns: 1fr; }
  .beside .picture { height: 300px; }
  .wide, .wide thead, .wide tbody, .wide tr { display: block; }
  .wide tbody tr { padding: 4px 0; border-top: 1px solid var(--line); }
  .wide td { display: grid; grid-template-columns: 104px 1fr; text-align: left; padding: 0 8px; }
  .wide td::before { content: attr(data-heading); color: var(--dim); font-size: 12px; }
  .wide td:empty, .wide:not(#layers) thead { display: none; }
  #layers thead tr { display: flex; flex-wrap: wrap; }
}
)css";

}  // namespace cli

#endif  // PREFLITE_CLI_HTML_STYLE_HPP_
