// The way to the engine: a socket, which is opened again whenever it is lost.

/** @import { LinkListener, Send, Update } from "./protocol.js" */

const FIRST_WAIT_MS = 200;
const LONGEST_WAIT_MS = 5000;

/**
 * @param {LinkListener} listener
 * @returns {Send}
 */
export function connect(listener) {
  const address = new URL("socket", location.href);
  address.protocol = "ws:";
  let wait = FIRST_WAIT_MS;
  let socket = open();

  function open() {
    const fresh = new WebSocket(address);
    let isOver = false;
    fresh.onopen = () => {
      wait = FIRST_WAIT_MS;
      listener.opened();
    };
    fresh.onmessage = (event) => {
      /** @type {Update} */
      const update = JSON.parse(event.data);
      isOver = update.farewell !== undefined;
      listener.updated(update);
    };
    fresh.onclose = () => {
      if (isOver) return;
      listener.lost("The game cannot be reached. Trying again… If it was started again, open its new address.");
      setTimeout(() => (socket = open()), wait);
      wait = Math.min(2 * wait, LONGEST_WAIT_MS);
    };
    return fresh;
  }

  return (message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  };
}
