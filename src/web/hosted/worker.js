// Runs the engine off the page's thread: passes on the page's messages, ticks when the engine asks, and stores its saves.

/** @import { FromWorker, Progress, ToWorker } from "./types.js" */

import { Engine, Refusal } from "./engine.js";
import { HOME, HomeStorage } from "./storage.js";

/** Any file outside these was named by the player, as a checkpoint is, and becomes a download. */
const OWN_FOLDERS = ["dev", "proc", HOME.slice(1)];
/** No save comes near this, and the engine's memory must hold several copies. */
const MAX_SAVE_MB = 200;

/** @param {FromWorker} message */
const post = (message) => postMessage(message);

class Game {
  #engine;
  #storage;
  #isKept = true;
  #isHidden = false;
  #timer = 0;

  /**
   * @param {Engine} engine
   * @param {HomeStorage | null} storage
   */
  constructor(engine, storage) {
    this.#engine = engine;
    this.#storage = storage;
  }

  /** Loads all that is needed, and gives what to tell the page once it listens. */
  static async load() {
    const [engine, bundle] = await Promise.all([Engine.start(), fetchBytes("game.bin")]);
    engine.write(`${HOME}/game.bin`, bundle);
    const { id, has_saves: hasSaves } = engine.ask("read", `${HOME}/game.bin`);
    const storage = hasSaves ? await HomeStorage.open(id, engine).catch(() => null) : null;
    return { game: new Game(engine, storage), hasSaves, progress: engine.ask("open", HOME) };
  }

  /**
   * @param {boolean} hasSaves
   * @param {Progress} progress
   */
  open(hasSaves, progress) {
    post({ opened: { hasSaves } });
    this.#noteKept(!hasSaves || this.#storage !== null);
    this.#proceed(progress);
  }

  /** @param {Exclude<ToWorker, "open">} message */
  async hear(message) {
    if (message === "download") this.#download();
    else if ("message" in message) this.#proceed(this.#engine.ask("receive", message.message));
    else if ("load" in message) await this.#import(message.load);
    else {
      this.#isHidden = message.isHidden;
      this.#proceed(this.#engine.ask("flush"));
      // If this fails, so will the next write, which says so.
      if (!message.isHidden) await this.#storage?.pull().catch(() => {});
    }
  }

  /** @param {Progress} progress */
  #proceed({ update, wait }) {
    // The write is on its way before the player can see the move.
    this.#storage?.push().then(
      (hasWritten) => hasWritten && this.#noteKept(true),
      () => this.#noteKept(false),
    );
    if (update !== null) post({ update });
    clearTimeout(this.#timer);
    // A game in real time must not go on unseen.
    if (wait !== null && !this.#isHidden) {
      this.#timer = setTimeout(() => enqueue(() => this.#proceed(this.#engine.ask("tick"))), Math.ceil(wait));
    }
    const folders = this.#engine.list("/").filter((name) => !OWN_FOLDERS.includes(name));
    for (const path of folders.flatMap((name) => this.#engine.walk(`/${name}`))) {
      this.#offer(path);
      this.#engine.remove(path);
    }
  }

  /** @param {boolean} isKept */
  #noteKept(isKept) {
    if (isKept !== this.#isKept) post({ isKept });
    this.#isKept = isKept;
  }

  #download() {
    explaining("Nothing was downloaded", () => this.#offer(this.#engine.ask("save_file")));
    this.#proceed(this.#engine.ask("tick"));
  }

  /** @param {string} path */
  #offer(path) {
    const name = path.slice(path.lastIndexOf("/") + 1);
    post({ file: new File([this.#engine.read(path)], name, { type: "application/octet-stream" }) });
  }

  /** @param {File} file */
  async #import(file) {
    const isTooLarge = file.size > MAX_SAVE_MB << 20;
    const bytes = isTooLarge ? null : await file.arrayBuffer().catch(() => null);
    explaining("Nothing was loaded", () => {
      if (isTooLarge) throw new Refusal(`${file.name} is larger than a save can be, which is ${MAX_SAVE_MB} MB`);
      if (!bytes) throw new Refusal(`${file.name} cannot be read`);
      // Messages call it by this name.
      const name = this.#engine.version(file.name) ? "the file" : file.name;
      this.#engine.write(name, new Uint8Array(bytes));
      let progress;
      try {
        progress = this.#engine.ask("import", name);
      } finally {
        this.#engine.remove(name);
      }
      this.#proceed(progress);
    });
  }
}

/**
 * Does something that the engine may refuse, and then tells the player why.
 * @param {string} outcome
 * @param {() => void} work
 */
function explaining(outcome, work) {
  try {
    work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    post({ refusal: `${outcome}: ${error.message}` });
  }
}

/** @param {string} address */
async function fetchBytes(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} did not load (${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}

const loading = Game.load();
let queue = Promise.resolve();
let isOpen = false;
let hasStopped = false;

/**
 * Does one thing after another. An error that nothing explains leaves the engine broken, so nothing follows it.
 * @param {() => void | Promise<void>} work
 */
function enqueue(work) {
  queue = queue
    .then(() => (hasStopped ? undefined : work()))
    .catch((error) => {
      hasStopped = true;
      const why = error instanceof Error ? error.message : String(error);
      const advice =
        error instanceof Refusal
          ? "This is a problem in the game, so please tell its author. Reloading the page may help."
          : "Reload the page, or try a newer browser.";
      post({
        lost: isOpen
          ? `The game has stopped: ${why}\n\nReload the page to continue from the last save.`
          : `The game could not start: ${why}\n\n${advice}`,
      });
    });
}

// A failure waits until the page listens.
loading.catch(() => {});
onmessage = (/** @type {MessageEvent<ToWorker>} */ { data }) =>
  enqueue(async () => {
    const { game, hasSaves, progress } = await loading;
    isOpen = true;
    return data === "open" ? game.open(hasSaves, progress) : game.hear(data);
  });
