// Only a browser can tell whether the proxy lets sockets through.
import { byId } from "../site/page.js";

const warning = byId("no-sockets");
const address = new URL(warning.dataset.socket ?? "", location.href.replace(/^http/, "ws"));
const socket = new WebSocket(address);
socket.addEventListener("open", () => {
  socket.close();
  warning.dataset.checked = "";
});
socket.addEventListener("error", () => {
  if ("checked" in warning.dataset) return;
  const problems = Number(warning.dataset.problems) + 1;
  byId("verdict").textContent = problems > 1 ? `${problems} problems` : "1 problem";
  warning.hidden = false;
});
