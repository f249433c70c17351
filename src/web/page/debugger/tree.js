// A mind as a tree, lit by one decision.

/** @import { Glow, MindRow, Pairs } from "./protocol.js" */

import { h } from "../dom.js";
import { asks, stop, styled } from "./patch.js";
import { figure } from "./plots.js";

/** @type {Record<Glow, string>} So that colour is not all that tells them apart. */
const SIGNS = { unvisited: "·", closed: "–", passed: "○", could_not_act: "✕", succeeded: "✓", chosen: "▶", error: "!" };

/**
 * @param {MindRow[]} rows
 * @param {boolean} isLive Whether its rows can be picked and given breakpoints.
 */
export function treeRows(rows, isLive) {
  return rows.map((row) => {
    const { depth, path, name, glow, considered, is_pointed_at } = row;
    const isFold = path === null;
    const pick = asks(isFold ? { unfold: true } : { point: path });
    const option = h(
      isLive ? "button" : "div",
      { class: "option", ...(isLive && { ...stop(is_pointed_at), ...pick, "aria-current": is_pointed_at && "true" }) },
      isFold ? h("span", { class: "name" }, `… ${name}`) : cells(row),
    );
    const values = considered.length > 0 && h("div", { class: "considered" }, pairs(considered));
    const element = h("li", { class: `branch ${glow}`, "aria-level": depth + 1 }, isLive && dot(row), option, values);
    return styled(element, { depth });
  });
}

/** @param {MindRow} row */
function cells({ name, target, node, glow, verdict, score, streak }) {
  const isPlain = ["chosen", "passed over"].includes(verdict);
  const note = streak > 1 ? `${streak} in a row` : !(isPlain && score) && verdict;
  return [
    h("span", { class: "sign", "aria-hidden": "true" }, SIGNS[glow]),
    h("span", { class: "name", title: `${name} ${target}` }, name, target && h("i", {}, ` ${target}`)),
    node && h("span", { class: "node" }, node),
    h("span", { class: "verdict", title: verdict }, note),
    score && styled(h("span", { class: "score" }, figure(score[0])), { share: score[1] }),
  ];
}

/** @param {MindRow} row */
function dot({ path, has_breakpoint, is_pointed_at }) {
  if (path === null || has_breakpoint === null) return h("span", { class: "dot" });
  const title = path ? `Break when it chooses ${path}` : "Break at each of its decisions";
  const attributes = { title, "aria-label": title, "aria-pressed": `${has_breakpoint}` };
  return h("button", { class: "dot", tabindex: is_pointed_at ? 0 : -1, ...attributes, ...asks({ break_on: path }) });
}

/** @param {Pairs} all */
export function pairs(all) {
  return all.map(([name, value]) => h("div", { class: "pair" }, h("span", {}, name), h("b", {}, value)));
}
