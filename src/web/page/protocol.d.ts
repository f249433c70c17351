// What the engine and the page say to each other. The Rust types of the same names have the details.

import type { DebuggerParts, WorkbenchEvent } from "./debugger/protocol.js";

export type Pos = [number, number];
export type Size = { width: number; height: number };
/** As `#rrggbb`. */
export type Color = string;

export type TextRole =
  "plain" | "heading" | "faint" | "notice" | "good" | "chosen" | "bad" | "alarm" | { colored: Color };
export type Icon = { key: string; ink: Color | null };
export type TextLine = { role: TextRole; background: Color | null; text: string; icon?: Icon }[];

export type Stencil = { glyph: { glyph: string; has_outline: boolean } } | { sprite: { key: string; angle: number } };

export interface Layers {
  size: Size;
  cell: Size;
  stencils: Stencil[];
  looks: [stencil: number, scale: number, add: number][];
  backgrounds: number[];
  floors: number[];
  tiles: number[];
  /** Three numbers for each: its cell, its look and its id. */
  things: number[];
}

export interface MapView {
  layers: Layers;
  origin: Pos;
  block: Size;
  is_overview: boolean;
  cursor: Pos | null;
  focus: Pos;
  level: { name: string; size: Size; has_player: boolean };
  is_panned: boolean;
}

export interface SpritePixels {
  key: string;
  size: Size;
  /** RGBA, in Base64. */
  pixels: string;
}

export interface StatusBar {
  level: string;
  turn: number;
  hud: TextLine[];
  history_end: number | null;
  seed: string;
  progress: "turn_based" | "paused" | { running: number } | { over: string };
}

export type Gauge = { label: string; amount: string; share: number; color: Color };
export type TextPanel = { title: TextLine; lines: TextLine[] };
export type MetricChart = { name: string; points: [number, number][] };
export type InspectorRow = { role: TextRole; label: string; value: string; is_pointed_at: boolean };
export type Menu = { items: string[]; chosen: number; hint: string };

export type SidePanel =
  | { in_view: { seen: TextLine[]; carried: TextLine[] } }
  | { metrics: { charts: MetricChart[]; params: TextLine[] } }
  | { inspector: { title: string; rows: InspectorRow[]; legend: TextLine[] } }
  | { menu: Menu };

export type TextField = { label: string; text: string; cursor: number };
export type ListOption = { key: string | null; label: TextLine; description: TextLine[]; is_disabled: boolean };

export interface Dialog {
  title: TextLine;
  text: TextLine[];
  options: ListOption[];
  highlighted: number;
  line: TextField | null;
}

export type KeyButton = { label: string; help: string; key: string };
export type SnippetLine = { number: number; before: string; marked: string; after: string };
export type SourceSnippet = { path: string; line: number; lines: SnippetLine[] };

export interface Scene {
  status: StatusBar;
  gauges: Gauge[];
  panels: TextPanel[];
  panel: SidePanel | null;
  problem: TextLine | null;
  snippet: SourceSnippet | null;
  log: TextLine[];
  console: TextLine[] | null;
  hint: TextLine | null;
  line: TextField | null;
  dialog: Dialog | null;
  confirmation: string | null;
  replies: KeyButton[];
  ending: TextLine[];
}

export type TextPage = { title: string; lines: TextLine[]; scroll: number };
export type CommandButton = { name: string; label: string; help: string; key: string };

export interface Buttons {
  title: string;
  /** Those that are of use now. */
  commands: CommandButton[];
  can_move: boolean;
  actions: KeyButton[];
}

/** All that there is to show. The game is null while a page is read in its place. */
export interface Parts {
  scene: Scene | null;
  map: MapView | null;
  page: TextPage | null;
  buttons: Buttons;
}

/** The parts that have changed. */
export interface Update extends Partial<Parts>, DebuggerParts {
  /** How many of this tab's messages it has taken in. */
  heard: number;
  sprites: SpritePixels[];
  /** What became of the game, once the user has quit. */
  farewell?: string[];
}

export type PageMessage =
  | "shown"
  | { key: { name: string; alt?: boolean } }
  | { button: string }
  | { command: string }
  | { choose: number }
  | { click: Pos }
  | { point: Pos | null }
  | { size: Size }
  | { pan: Pos | null }
  | { debug: WorkbenchEvent }
  | { line: { text: string; cursor: number } };

export type Send = (message: PageMessage) => void;

export interface LinkListener {
  /** The engine is there, and knows nothing yet of this tab. */
  opened(): void;
  updated(update: Update): void;
  /** The engine cannot be reached, and why. */
  lost(why: string): void;
}
