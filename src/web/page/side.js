// Beside the map: the game's bars and panels, and what is in view, the metrics or the inspector.

/** @import { Gauge, InspectorRow, Scene, SidePanel } from "./protocol.js" */
/** @import { Child } from "./dom.js" */

import { chart } from "./chart.js";
import { byId, h, redraw, rows, span, spans } from "./dom.js";

/** @param {Scene} scene */
export function showSide({ gauges, panels, panel }) {
  redraw(byId("side"), [gauges, panels, panel], () => [
    gauges.length > 0 && h("section", { class: "gauges" }, gauges.map(gauge)),
    panels.map(({ title, lines }) => section(spans(title), rows(lines))),
    panel && sections(panel),
  ]);
}

/**
 * @param {Child | Child[]} title
 * @param {Child[]} body
 */
function section(title, body) {
  return h("section", {}, h("h2", {}, title), body);
}

/** @param {Gauge} gauge */
function gauge({ label, amount, share, color }) {
  const fill = h("div");
  fill.style.width = `${100 * share}%`;
  fill.style.background = color;
  return h("div", { class: "gauge" }, span("plain", label), span("plain", amount), h("div", { class: "track" }, fill));
}

/** @param {SidePanel} panel */
function sections(panel) {
  if ("in_view" in panel) {
    const { seen, carried } = panel.in_view;
    return [section("In view", rows(seen)), carried.length > 0 && section("Carrying", rows(carried))];
  }
  if ("metrics" in panel) {
    const { charts, params } = panel.metrics;
    return [
      charts.length > 0 && section("Metrics", charts.map(chart)),
      params.length > 0 && section("Params", rows(params)),
    ];
  }
  if ("inspector" in panel) {
    const { title, rows: found, legend } = panel.inspector;
    return [section(title, [...found.map(inspectorRow), ...rows(legend)])];
  }
  return [];
}

/** @param {InspectorRow} row */
function inspectorRow({ role, label, value, is_pointed_at }) {
  return h("div", { class: "row pair", "aria-current": is_pointed_at && "true" }, span(role, label), span(role, value));
}
