// The engine in WebAssembly, and the files in its memory.

/** @import { EngineRequests, Runtime } from "./types.js" */

import startRuntime from "./wyrmind-web.js";

/** The engine's answer to a request that it cannot meet, such as a file that is no save. It still works afterwards. */
export class Refusal extends Error {}

export class Engine {
  #runtime;

  /** @param {Runtime} runtime */
  constructor(runtime) {
    this.#runtime = runtime;
  }

  static async start() {
    return new Engine(await startRuntime());
  }

  /**
   * @template {keyof EngineRequests} Name
   * @param {Name} name
   * @param {Parameters<EngineRequests[Name]>[0]} [details]
   * @returns {ReturnType<EngineRequests[Name]>}
   */
  ask(name, details) {
    const runtime = this.#runtime;
    const request = runtime.stringToNewUTF8(JSON.stringify({ [name]: details ?? null }));
    const reply = JSON.parse(runtime.UTF8ToString(runtime._wyrmind_call(request)));
    runtime._free(request);
    if ("Panic" in reply) throw new Error("the engine panicked, which is a bug in wyrmind");
    if ("Err" in reply) throw new Refusal(reply.Err);
    return reply.Ok;
  }

  /**
   * The names in a folder, which need not exist.
   * @param {string} folder
   */
  list(folder) {
    return this.version(folder) ? this.#runtime.FS.readdir(folder).filter((name) => !/^\.\.?$/.test(name)) : [];
  }

  /**
   * A number that changes with each write, since the engine always replaces a file whole. It is 0 if there is no file.
   * @param {string} path
   */
  version(path) {
    return this.#runtime.FS.analyzePath(path).object?.id ?? 0;
  }

  /** @param {string} path */
  read(path) {
    return this.#runtime.FS.readFile(path);
  }

  /**
   * @param {string} path
   * @param {Uint8Array} bytes
   * @param {number} [written] When, in milliseconds.
   */
  write(path, bytes, written = Date.now()) {
    const { FS } = this.#runtime;
    this.remove(path);
    FS.mkdirTree(path.replace(/[^/]*$/, ""));
    FS.writeFile(path, bytes);
    FS.utime(path, written, written);
  }

  /** @param {string} path */
  remove(path) {
    if (this.version(path)) this.#runtime.FS.unlink(path);
  }

  /**
   * The paths of all the files in and under a folder.
   * @param {string} folder
   * @returns {string[]}
   */
  walk(folder) {
    const { FS } = this.#runtime;
    return FS.isDir(FS.stat(folder).mode)
      ? this.list(folder).flatMap((name) => this.walk(`${folder}/${name}`))
      : [folder];
  }
}
