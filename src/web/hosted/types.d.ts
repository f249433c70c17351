// What an exported page, its worker and the engine say to each other. src/web/runtime.rs has the details.

declare global {
  interface Window {
    engineWorker?: Worker;
  }
}

export type ToWorker = "open" | "download" | { message: string } | { load: File } | { isHidden: boolean };

export type SaveNews = { file: File } | { refusal: string } | { isKept: boolean };
export type FromWorker = { opened: { hasSaves: boolean } } | { update: string } | { lost: string } | SaveNews;

/** What the page is to be sent, and the milliseconds until the next tick. */
export type Progress = { update: string | null; wait: number | null };

export type RunOptions = { seed: number; turns: number; keys?: string; load?: string; save?: string };
export type RunResult = {
  game: string;
  seed: number;
  turn: number;
  outcome: string | null;
  hash: string;
  errors: string[];
};

export interface EngineRequests {
  read(bundle: string): { id: string; has_saves: boolean };
  open(home: string): Progress;
  receive(message: string): Progress;
  tick(): Progress;
  flush(): Progress;
  save_file(): string;
  import(file: string): Progress;
  merge_profiles(files: { base: string; ours: string; theirs: string }): null;
  run(options: RunOptions): RunResult;
}

/** What Emscripten makes. */
export interface Runtime {
  _wyrmind_call(request: number): number;
  _free(address: number): void;
  stringToNewUTF8(text: string): number;
  UTF8ToString(address: number): string;
  FS: {
    analyzePath(path: string): { object: { id: number } | null };
    isDir(mode: number): boolean;
    mkdirTree(path: string): void;
    readdir(path: string): string[];
    readFile(path: string): Uint8Array<ArrayBuffer>;
    stat(path: string): { mode: number };
    unlink(path: string): void;
    utime(path: string, read: number, written: number): void;
    writeFile(path: string, bytes: Uint8Array): void;
  };
}
