// Keeps the engine's saves and profiles in IndexedDB, which all of a game's tabs share.
//
// A save is stored under a new key at each write, and its last key is removed. So when two tabs go on from one save,
// neither writes over the other, and there are then two saves. A write needs no answer from the database, so it is
// completed even if the tab closes at once. A profile has one key, and is merged with what other tabs have written.

/** @import { Engine } from "./engine.js" */
/** @typedef {{ key: string, name: string, bytes: Uint8Array, written: number }} StoredFile */

export const HOME = "/browser";
const SAVES = "saves";
const PROFILES = "profiles";
/** Some browsers never answer, and the game must start all the same. */
const OPEN_WAIT_MS = 3000;
/** No file has this version, so one that is noted with it counts as changed. */
const UNSTORED = -1;

export class HomeStorage {
  #database;
  #engine;
  /** @type {Map<string, { keys: Set<string>, version: number }>} Each save, and the keys that it may be under. */
  #saves = new Map();
  /** @type {Map<string, { bytes: Uint8Array, version: number }>} Each profile, as it was when last in step. */
  #profiles = new Map();
  /** @type {Promise<unknown>} A merge must start from what the write before it left. */
  #profileWrite = Promise.resolve();
  #writes = 0;

  /**
   * @param {IDBDatabase} database
   * @param {Engine} engine
   */
  constructor(database, engine) {
    this.#database = database;
    this.#engine = engine;
  }

  /**
   * Fills the engine's home. It fails if the browser refuses storage.
   * @param {string} game
   * @param {Engine} engine
   */
  static async open(game, engine) {
    const request = indexedDB.open(`wyrmind ${game}`, 1);
    request.onupgradeneeded = () => {
      for (const store of [SAVES, PROFILES]) request.result.createObjectStore(store, { keyPath: "key" });
    };
    /** @type {Promise<never>} */
    const late = new Promise((_, reject) => setTimeout(reject, OPEN_WAIT_MS, new Error("it did not answer")));
    const storage = new HomeStorage(await Promise.race([answer(request), late]), engine);
    await storage.pull();
    return storage;
  }

  /** Takes in what other tabs have stored. */
  async pull() {
    const writes = this.#writes;
    const transaction = this.#database.transaction([SAVES, PROFILES]);
    /** @type {StoredFile[][]} */
    const [saves, profiles] = await Promise.all(
      [SAVES, PROFILES].map((store) => answer(transaction.objectStore(store).getAll())),
    );
    // What was read is older than this tab's own last write.
    if (this.#writes !== writes) return;
    this.#takeSaves(saves);
    for (const profile of profiles) this.#takeProfile(profile);
  }

  /** Stores what the engine has changed, and says whether there was any. What fails is tried again the next time. */
  async push() {
    const written = await Promise.all([this.#pushSaves(), this.#pushProfiles()]);
    return written.includes(true);
  }

  /** @param {StoredFile[]} stored */
  #takeSaves(stored) {
    const unknown = new Map(stored.map((save) => [save.key, save]));
    for (const [name, { keys, version }] of this.#saves) {
      const isStored = [...keys].filter((key) => unknown.delete(key)).length > 0;
      const isInUse = this.#version(SAVES, `.${name}.lock`) || this.#version(SAVES, name) !== version;
      if (isStored || isInUse) continue;
      this.#engine.remove(path(SAVES, name));
      this.#saves.delete(name);
    }
    for (const { key, name: wanted, bytes, written } of [...unknown.values()].sort((a, b) => a.written - b.written)) {
      let name = wanted;
      while (this.#version(SAVES, name) || this.#saves.has(name)) name = withNextNumber(name);
      this.#engine.write(path(SAVES, name), bytes, written);
      this.#saves.set(name, { keys: new Set([key]), version: this.#version(SAVES, name) });
    }
  }

  async #pushSaves() {
    const changed = this.#changed(SAVES, this.#saves);
    if (changed.length === 0) return false;
    const transaction = this.#write(SAVES);
    const store = transaction.objectStore(SAVES);
    const writes = changed.map((name) => {
      const save = this.#saves.get(name) ?? { keys: new Set(), version: 0 };
      const [outdated, version] = [[...save.keys], this.#version(SAVES, name)];
      if (version) {
        const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
        store.add(this.#record(SAVES, name, key));
        save.keys.add(key);
      }
      for (const key of outdated) store.delete(key);
      this.#saves.set(name, Object.assign(save, { version }));
      return { save, outdated };
    });
    transaction.commit();
    try {
      await completion(transaction);
    } catch (error) {
      for (const { save } of writes) save.version = UNSTORED;
      throw error;
    }
    for (const { save, outdated } of writes) for (const key of outdated) save.keys.delete(key);
    return true;
  }

  /**
   * Brings the engine's profile up to date with a stored one, and keeps what the engine has changed in it.
   * @param {StoredFile} theirs
   */
  #takeProfile({ name, bytes }) {
    const [base, ours] = [this.#profiles.get(name), path(PROFILES, name)];
    if (base && indexedDB.cmp(base.bytes, bytes) === 0) return;
    if (this.#version(PROFILES, name) === (base?.version ?? 0)) {
      this.#engine.write(ours, bytes);
      this.#profiles.set(name, { bytes, version: this.#version(PROFILES, name) });
      return;
    }
    const files = { base: path("merge", "base"), ours, theirs: path("merge", "theirs") };
    this.#engine.write(files.theirs, bytes);
    if (base) this.#engine.write(files.base, base.bytes);
    else this.#engine.remove(files.base);
    this.#engine.ask("merge_profiles", files);
    this.#profiles.set(name, { bytes, version: UNSTORED });
  }

  #pushProfiles() {
    const written = this.#profileWrite.then(() => this.#writeProfiles());
    this.#profileWrite = written.catch(() => {});
    return written;
  }

  async #writeProfiles() {
    if (this.#changed(PROFILES, this.#profiles).length === 0) return false;
    const transaction = this.#write(PROFILES);
    const store = transaction.objectStore(PROFILES);
    for (const theirs of await answer(store.getAll())) this.#takeProfile(theirs);
    const written = this.#changed(PROFILES, this.#profiles).map((name) => {
      const record = this.#record(PROFILES, name, name);
      store.put(record);
      return { ...record, version: this.#version(PROFILES, name) };
    });
    transaction.commit();
    await completion(transaction);
    for (const profile of written) this.#profiles.set(profile.name, profile);
    return true;
  }

  /** @param {string} store */
  #write(store) {
    const transaction = this.#database.transaction(store, "readwrite");
    this.#writes += 1;
    return transaction;
  }

  /**
   * The files that the engine has written or removed since they were stored. A hidden one is a lock or a draft.
   * @param {string} folder
   * @param {Map<string, { version: number }>} known
   */
  #changed(folder, known) {
    const names = new Set([...this.#engine.list(`${HOME}/${folder}`), ...known.keys()]);
    return [...names].filter(
      (name) => !name.startsWith(".") && this.#version(folder, name) !== known.get(name)?.version,
    );
  }

  /**
   * @param {string} folder
   * @param {string} name
   * @param {string} key
   * @returns {StoredFile}
   */
  #record(folder, name, key) {
    return { key, name, bytes: this.#engine.read(path(folder, name)), written: Date.now() };
  }

  /**
   * @param {string} folder
   * @param {string} name
   */
  #version(folder, name) {
    return this.#engine.version(path(folder, name));
  }
}

/**
 * @param {string} folder
 * @param {string} name
 */
function path(folder, name) {
  return `${HOME}/${folder}/${name}`;
}

/**
 * `tomb.tomb.7.1.save` becomes `tomb.tomb.7.2.save`.
 * @param {string} name
 */
function withNextNumber(name) {
  return name.replace(/\d*(?=(\.save)?$)/, (number) => String(Number(number) + 1));
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransaction} transaction */
function completion(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}
