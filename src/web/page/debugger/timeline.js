// History from end to end. Any row of it can be clicked or dragged to go to a turn.

/** @import { Ask, NumberPlot, Workbench } from "./protocol.js" */

import { h } from "../dom.js";
import { creatureLanes, marks, placeOf, plotLane, ticks } from "./lanes.js";
import { asks, button, patch, sends, styled } from "./patch.js";
import { figure } from "./plots.js";

/** How far each key moves through history. */
const STEPS = new Map([
  ["ArrowLeft", -1],
  ["ArrowDown", -1],
  ["ArrowRight", 1],
  ["ArrowUp", 1],
  ["PageDown", -20],
  ["PageUp", 20],
  ["Home", -Infinity],
  ["End", Infinity],
]);
const ZOOMS = new Map([
  ["+", 0.5],
  ["=", 0.5],
  ["-", 2],
]);

export class TimelinePanel {
  /** @type {Workbench | undefined} */
  #bench;
  /** @type {number | undefined} The turn that the user has gone to, until the engine has too. */
  #wanted;
  #askLatest;
  /** @type {Set<string>} */
  #picked = new Set();
  #transport = h("div", { class: "transport" });
  #zoom = h("div", { class: "group", role: "group", "aria-label": "Zoom of the timeline" });
  #ruler = h("div", { class: "track", role: "slider", tabindex: 0, "aria-label": "Turn" });
  #marks = h("div", { class: "track", role: "group", "aria-label": "Marks", "data-roves": true });
  #lanes = h("div", { class: "lanes" });
  #tip = h("div", { class: "tip", hidden: true });
  element = h(
    "section",
    { id: "timeline", "aria-label": "Timeline" },
    h("div", { class: "bar" }, this.#transport, this.#zoom),
    h(
      "div",
      { class: "head" },
      h("div", { class: "lane ruler" }, h("div", { class: "label" }, "turn"), this.#ruler),
      h("div", { class: "lane marks" }, h("div", { class: "label" }, "events"), this.#marks),
    ),
    this.#lanes,
    this.#tip,
  );

  /** @param {Ask} askLatest Sends an event once the engine has answered the last, unless a newer one comes first. */
  constructor(askLatest) {
    this.#askLatest = askLatest;
    const { element } = this;
    /** @type {(target: EventTarget | null) => boolean} */
    const isTrack = (target) => target instanceof Element && !!target.closest(".track") && !target.closest("button");
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !isTrack(event.target)) return;
      element.setPointerCapture(event.pointerId);
      // A finger may be about to scroll the rows.
      if (event.pointerType !== "touch") this.#goTo(this.#turnAt(event));
    });
    element.addEventListener("pointermove", (event) => {
      const isHeld = element.hasPointerCapture(event.pointerId);
      if (isHeld && Math.abs(event.movementX) > Math.abs(event.movementY) / 2) this.#goTo(this.#turnAt(event));
      this.#showTip(isHeld || isTrack(event.target) ? event : undefined);
    });
    element.addEventListener("pointerup", (event) => {
      if (!element.hasPointerCapture(event.pointerId)) return;
      this.#goTo(this.#turnAt(event));
      this.#ruler.focus({ preventScroll: true });
    });
    element.addEventListener("click", ({ target }) => {
      const score = target instanceof Element && target.closest("[data-score]")?.getAttribute("data-score");
      if (!score || !this.#bench) return;
      if (!this.#picked.delete(score)) this.#picked.add(score);
      this.show(this.#bench, false);
    });
    element.addEventListener("pointerleave", () => this.#showTip(undefined));
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    this.#ruler.addEventListener("keydown", (event) => this.#press(event));
    new ResizeObserver(() => this.#bench && this.#showRuler(this.#bench)).observe(this.#ruler);
  }

  /**
   * @param {Workbench} bench
   * @param {boolean} isCurrent Whether the engine has heard all that the user has done.
   */
  show(bench, isCurrent) {
    const { timeline, band, metrics, mind } = (this.#bench = bench);
    if (isCurrent) this.#wanted = undefined;
    this.#showTransport(bench);
    this.#showRuler(bench);
    patch(this.#marks, marks(timeline));
    patch(
      this.#lanes,
      band && mind
        ? creatureLanes(timeline, band, mind.title, this.#picked)
        : h("p", { class: "empty" }, "Choose a creature to see what it chose in each turn."),
      metrics.map((plot) => plotLane(timeline, plot)),
    );
  }

  /** @param {Workbench} bench */
  #showTransport({ transport, timeline: { whole, shown, read_up_to, caveat } }) {
    const { is_playing, is_in_past, is_recording, heading_for, rate } = transport;
    /** @type {(label: string, title: string, command: string, isOn?: boolean) => HTMLElement} */
    const command = (label, title, command, isOn = true) =>
      button(label, { title, "aria-disabled": !isOn && "true", ...(isOn && sends({ command })) });
    const canRun = is_playing !== null;
    const news = [
      heading_for !== null && `going to turn ${heading_for}…`,
      read_up_to !== null && `reading history: turn ${read_up_to}…`,
      caveat,
    ].find(Boolean);
    patch(
      this.#transport,
      h(
        "div",
        { class: "group" },
        button("|◀", { title: "Go to the start", ...asks({ go_to: whole[0] }) }),
        command("◀", "One step back", "back"),
        command(is_playing ? "Pause" : "Play", is_playing ? "Pause" : "Play", "pause", canRun),
        command("▶", "One step forward", is_in_past ? "forward" : "step", canRun),
        button("▶|", { title: "Go to the present", ...asks({ go_to: whole[1] }) }),
      ),
      h(
        "div",
        { class: "group" },
        command("−", "Slower", "slower"),
        h("span", { class: "rate" }, `${rate}/s`),
        command("+", "Faster", "faster"),
      ),
      h("span", { class: "when" }, "turn ", h("b", {}, `${transport.turn}`), ` of ${whole[1]}`),
      is_in_past && !is_recording && command("Play on from here", "Play on from here, replacing the future", "play_on"),
      h("span", { class: "news", title: news || undefined }, news),
    );
    const isWhole = shown[0] === whole[0] && shown[1] === whole[1];
    patch(
      this.#zoom,
      button("Zoom in", { ...asks({ zoom: this.#zoomed(0.25, transport.turn, 0.5) }) }),
      button("Out", { title: "Zoom out", ...asks({ zoom: this.#zoomed(4, transport.turn, 0.5) }) }),
      button("All", { title: "Show all turns", "aria-disabled": isWhole && "true", ...asks({ zoom: null }) }),
    );
  }

  /** @param {Workbench} bench */
  #showRuler({ timeline }) {
    const [first, last] = timeline.whole;
    patch(this.#ruler, ticks(timeline, this.#ruler.clientWidth));
    Object.assign(this.#ruler, { ariaValueMin: first, ariaValueMax: last, ariaValueNow: this.#turn() });
    styled(this.element, { now: placeOf(timeline, this.#turn() + 0.5) });
  }

  #turn() {
    return this.#wanted ?? this.#bench?.transport.heading_for ?? this.#bench?.transport.turn ?? 0;
  }

  /** @param {number} turn */
  #goTo(turn) {
    if (!this.#bench) return;
    const [first, last] = this.#bench.timeline.whole;
    this.#wanted = Math.max(first, Math.min(last, turn));
    this.#askLatest({ go_to: this.#wanted });
    this.#showRuler(this.#bench);
  }

  /** @param {MouseEvent} pointer */
  #shareAt({ clientX }) {
    const { left, width } = this.#ruler.getBoundingClientRect();
    return Math.max(0, Math.min(1, (clientX - left) / width));
  }

  /** @param {MouseEvent} pointer */
  #turnAt(pointer) {
    const [first, last] = this.#bench?.timeline.shown ?? [0, 0];
    return Math.min(last, first + Math.floor(this.#shareAt(pointer) * (last - first + 1)));
  }

  /**
   * The turns to show, so that this one is at this share of the width.
   * @param {number} factor
   * @param {number} turn
   * @param {number} share
   * @returns {[number, number]}
   */
  #zoomed(factor, turn, share) {
    const [first, last] = this.#bench?.timeline.shown ?? [0, 0];
    const span = Math.max(10, Math.round((last - first) * factor));
    const from = Math.round(turn - share * span);
    return [from, from + span];
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    const [turn, share] = [this.#turnAt(event), this.#shareAt(event)];
    const sideways = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
    if (event.ctrlKey) this.#askLatest({ zoom: this.#zoomed(event.deltaY < 0 ? 0.7 : 1.4, turn, share) });
    else if (event.shiftKey || Math.abs(sideways) > Math.abs(event.deltaY)) {
      this.#askLatest({ zoom: this.#zoomed(1, turn, share - Math.sign(sideways) / 8) });
    } else return;
    event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [step, factor] = [STEPS.get(event.key), ZOOMS.get(event.key)];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (step) this.#goTo(this.#turn() + step);
    else if (factor) this.#askLatest({ zoom: this.#zoomed(factor, this.#turn(), 0.5) });
    else return;
    event.preventDefault();
  }

  /** @param {PointerEvent | undefined} pointer */
  #showTip(pointer) {
    this.#tip.hidden = !pointer;
    if (!pointer || !this.#bench) return;
    const { timeline, band, metrics } = this.#bench;
    const [turn, width] = [this.#turnAt(pointer), timeline.turns_per_column];
    const column = Math.floor((turn - timeline.shown[0]) / width);
    /** @type {(name: string, value: string) => HTMLElement} */
    const row = (name, value) => h("div", { class: "pair" }, h("span", {}, name), h("b", {}, value));
    /** @type {(plot: NumberPlot) => HTMLElement | null} */
    const reading = ({ name, columns: { [column]: range } }) =>
      range && row(name, [...new Set(range.map(figure))].join(" to "));
    const chosen = (band?.columns[column] ?? []).map(([name, turns]) =>
      row(`▶ ${band?.names[name]}`, width > 1 ? `${turns} of ${width}` : ""),
    );
    const plots = [...(band?.scores ?? []), ...(band?.considered ?? []), ...metrics];
    patch(this.#tip, row("turn", `${turn}`), chosen, plots.map(reading).filter(Boolean).slice(0, 10));
    const x = pointer.clientX - this.element.getBoundingClientRect().left;
    const isOnLeft = x + this.#tip.offsetWidth + 24 > this.element.clientWidth;
    styled(this.#tip, { left: `${Math.max(0, isOnLeft ? x - this.#tip.offsetWidth - 14 : x + 14)}px` });
  }
}
