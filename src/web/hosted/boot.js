// Starts the engine while the rest of the page is on its way, and says so if the page cannot start at all.
// It is no module, since a browser runs none from a file.

{
  /** @param {string} text */
  const announce = (text) => {
    const banner = document.getElementById("banner");
    // This event comes once the page has been read, and before its modules run.
    if (!banner) return document.addEventListener("readystatechange", () => announce(text), { once: true });
    banner.textContent = text;
    banner.hidden = false;
  };

  if (location.protocol === "file:") {
    announce(
      "A browser cannot run this game from a file: it needs a web server.\n\n" +
        "Upload the zip to itch.io, or this folder to any web host. To try it here, run this in the folder:\n\n" +
        "python3 -m http.server\n\nThen open http://localhost:8000",
    );
  } else {
    announce("Loading…");
    /** @param {string} why */
    const fail = (why) => announce(`The game could not start: ${why}`);
    const missing = () => fail("one of its files did not load. Reload the page to try again.");
    addEventListener("error", ({ target }) => target instanceof HTMLScriptElement && missing(), true);
    try {
      window.engineWorker = new Worker("worker.js", { type: "module" });
      window.engineWorker.onerror = missing;
    } catch {
      fail("the web page that contains it does not let it run. Open it in a tab of its own.");
    }
  }
}
