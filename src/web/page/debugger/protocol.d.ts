// What the engine and the debugger say to each other. The Rust types of the same names have the details.

import type { Color, MapView, Size, TextLine } from "../protocol.js";

export type Turns = [first: number, last: number];
export type Overlay = "sight" | "path" | "memories" | "light";
export type Glow = "unvisited" | "closed" | "passed" | "could_not_act" | "succeeded" | "chosen" | "error";
export type Pairs = [name: string, value: string][];

export interface Transport {
  turn: number;
  heading_for: number | null;
  is_in_past: boolean;
  is_playing: boolean | null;
  rate: number;
  is_recording: boolean;
}

export interface TimelineMark {
  kind: "reload" | "change" | "level" | "loop" | "error";
  turn: number;
  until: number;
  text: string;
  actor: number | null;
  others: number;
}

export interface Timeline {
  whole: Turns;
  shown: Turns;
  turns_per_column: number;
  marks: TimelineMark[];
  read_up_to: number | null;
  caveat: string | null;
}

export type Tally = [name: number, turns: number][];
export type NumberPlot = { name: string; columns: ([low: number, high: number] | null)[]; now: number | null };

export interface BandView {
  names: string[];
  columns: (Tally | null)[];
  totals: Tally;
  scores: NumberPlot[];
  considered: NumberPlot[];
}

export interface CreatureRow {
  id: number;
  glyph: string;
  color: Color;
  name: string;
  choice: string;
  is_inspected: boolean;
}

export type CreatureList = { filter: string; rows: CreatureRow[]; count: number };

export interface MindRow {
  depth: number;
  path: string | null;
  name: string;
  target: string;
  node: string | null;
  glow: Glow;
  verdict: string;
  score: [score: number, share: number] | null;
  considered: Pairs;
  streak: number;
  has_breakpoint: boolean | null;
  is_pointed_at: boolean;
}

export interface MindView {
  actor: number;
  title: string;
  summary: TextLine[];
  tree: MindRow[];
  is_unfolded: boolean;
  is_pinned: boolean;
  drawings: [name: string, is_shown: boolean][];
  legend: TextLine | null;
  facts: { title: string; facts: Pairs }[];
  lines: { line: number; glow: Glow; note: string }[];
  line: number | null;
}

export type SourceText = { path: string; first: number; lines: string[]; is_outdated: boolean; is_on_disk: boolean };
export type BreakpointRow = { text: string; description: string };
export type ConsoleExchange = { line: string; answer: string; has_failed: boolean };

export type ParamInput =
  | { kind: "slider"; low: number; high: number; step: number }
  | { kind: "choice"; values: string[] }
  | { kind: "switch" | "text" };
export type ParamControl = { name: string; value: string; default: string; input: ParamInput };

export type ComparedSide = { map: MapView; summary: TextLine[]; tree: MindRow[]; differences: Pairs };
export type ComparedSides = { turns: Turns; turn: number; is_playing: boolean; old: ComparedSide; new: ComparedSide };

export interface ComparisonView {
  headline: string;
  is_searching: boolean;
  can_widen: boolean;
  sides: ComparedSides | null;
}

export interface Workbench {
  transport: Transport;
  timeline: Timeline;
  band: BandView | null;
  metrics: NumberPlot[];
  creatures: CreatureList;
  mind: MindView | null;
  source: SourceText | null;
  switches: [Overlay, boolean][];
  breakpoints: BreakpointRow[];
  console: ConsoleExchange[];
  params: ParamControl[];
  comparison: ComparisonView | null;
}

/** The workbench's parts are sent only while it is open. */
export interface DebuggerParts extends Partial<Workbench> {
  /** Whether it is open, or null if the game has none. */
  debugger?: boolean | null;
}

export type WorkbenchEvent =
  | "open"
  | "close"
  | "go_to_change"
  | "close_comparison"
  | { go_to: number }
  | { go_to_choice: string }
  | { zoom: Turns | null }
  | { inspect: number | null }
  | { filter: string }
  | { point: string | null }
  | { unfold: boolean }
  | { edit: number | null }
  | { show: [Overlay, boolean] }
  | { drawing: number | null }
  | { evaluate: string }
  | { add_breakpoint: string }
  | { remove_breakpoint: string }
  | { break_on: string }
  | { set_param: [name: string, value: string] }
  | { compare: { is_whole: boolean } }
  | { compare_turn: number }
  | { compare_play: boolean }
  | { compare_size: Size };

export type Ask = (event: WorkbenchEvent) => void;
