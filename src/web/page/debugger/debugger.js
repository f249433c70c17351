// Puts the debugger's panels together, and keeps those that can be seen up to date.

/** @import { Atlas } from "../map/atlas.js" */
/** @import { Send } from "../protocol.js" */
/** @import { Ask, DebuggerParts, Workbench, WorkbenchEvent } from "./protocol.js" */

import { byId, h } from "../dom.js";
import { ComparisonPanel } from "./comparison.js";
import { MindPanel } from "./mind.js";
import { ParamPanel } from "./params.js";
import { asks, button, listen, sends } from "./patch.js";
import { Tabs } from "./tabs.js";
import { TimelinePanel } from "./timeline.js";
import { BreakpointPanel, ConsolePanel, CreaturePanel } from "./tools.js";

const KEY = "F2";

export class Debugger {
  /** @type {DebuggerParts} */
  #parts = {};
  /** Whether the engine has answered all that has been sent. */
  #isCurrent = true;
  /** @type {WorkbenchEvent | undefined} What a drag has come to meanwhile. */
  #waiting;
  #request = 0;
  #ask;
  #panels;
  /** @type {Tabs} */
  #study;
  /** @type {Tabs} */
  #dock;
  #element = byId("debugger");
  #opener = h("button", { id: "debug", title: `The debugger (${KEY})`, hidden: true }, "Debug");

  /**
   * @param {Atlas} atlas
   * @param {Send} send
   */
  constructor(atlas, send) {
    /** @type {Ask} */
    const ask = (debug) => {
      this.#isCurrent = false;
      send({ debug });
    };
    /** @type {Ask} */
    const askLatest = (event) => {
      if (this.#isCurrent) ask(event);
      else this.#waiting = event;
    };
    this.#ask = ask;

    const [mind, comparison] = [new MindPanel(ask), new ComparisonPanel(atlas, ask, askLatest)];
    const [creatures, lua, breakpoints] = [new CreaturePanel(ask), new ConsolePanel(ask), new BreakpointPanel(ask)];
    const [params, timeline] = [new ParamPanel(ask), new TimelinePanel(askLatest)];
    this.#panels = [mind, comparison, creatures, lua, breakpoints, params, timeline];
    const study = { Mind: mind.element, Compare: comparison.element };
    const dock = {
      Creatures: creatures.element,
      Console: lua.element,
      Breaks: breakpoints.element,
      Params: params.element,
    };
    [this.#study, this.#dock] = [study, dock].map((panels) => new Tabs(panels, () => this.#draw()));

    const capture = button("Capture", { title: "Capture this moment as a scenario", ...sends({ command: "capture" }) });
    const close = button("✕", { title: "Close the debugger", ...asks("close") });
    this.#element.append(
      h("section", { id: "study" }, h("div", { class: "tabs" }, this.#study.bar, capture, close), Object.values(study)),
      h(
        "div",
        { id: "bench" },
        timeline.element,
        h("section", { id: "dock" }, h("div", { class: "tabs" }, this.#dock.bar), Object.values(dock)),
      ),
    );
    listen(this.#element, send);

    byId("toolbar").after(this.#opener);
    this.#opener.addEventListener("click", () => ask(this.#parts.debugger ? "close" : "open"));
    document.addEventListener("keydown", ({ key }) => key === KEY && !this.#opener.hidden && this.#opener.click());
  }

  /**
   * @param {DebuggerParts} changed
   * @param {boolean} isCurrent
   */
  show(changed, isCurrent) {
    const { mind, comparison } = this.#parts;
    const { debugger: isOpen } = Object.assign(this.#parts, changed);
    if (changed.debugger !== undefined) {
      if (!isOpen && this.#element.contains(document.activeElement)) byId("map").focus();
      Object.assign(this.#opener, { hidden: isOpen === null, ariaPressed: `${isOpen}` });
      this.#element.hidden = !isOpen;
    }
    const waiting = isCurrent && this.#waiting;
    this.#isCurrent = isCurrent;
    if (waiting) {
      this.#waiting = undefined;
      this.#ask(waiting);
    }
    if (!isOpen) return;
    if (changed.comparison?.sides && !comparison?.sides) this.#study.select("Compare");
    else if (changed.comparison === null && comparison) this.#study.select("Mind");
    else if (changed.mind && changed.mind.actor !== mind?.actor) this.#study.select("Mind");
    // The map comes first, so that a key shows as soon as it would with no debugger.
    this.#request ||= requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    const bench = /** @type {Workbench} */ (this.#parts);
    this.#dock.count("Breaks", bench.breakpoints.length);
    for (const panel of this.#panels) if (!panel.element.hidden) panel.show(bench, this.#isCurrent);
  }
}
