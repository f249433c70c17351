// Presses keys in a game that is served with --web, as its page would, and waits until the game has quit.
//
//   node --experimental-websocket .ci/press-keys.mjs ADDRESS KEY…

const [address, ...keys] = process.argv.slice(2);
const page = await fetch(address);
if (!(await page.text()).includes("<title>")) throw new Error(`${address} is not the game's page`);

const socket = new WebSocket(new URL("socket", address.replace("http:", "ws:")));
socket.onopen = () => keys.forEach((name) => socket.send(JSON.stringify({ key: { name } })));
socket.onmessage = ({ data }) => {
  if (JSON.parse(data).farewell) process.exit(0);
};
socket.onclose = () => process.exit(1);
setTimeout(() => process.exit(1), 60_000);
