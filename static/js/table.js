// The table page. No module decides a rule: they send commands, and show what the server says.
import "./board.js";
import "./calls.js";
import "./copying.js";
import "./dialogs.js";
import "./chat.js";
import "./focus.js";
import "./greeting.js";
import "./install.js";
import "./menus.js";
import "./points.js";
import "./shortcuts.js";
import "./socket.js";
import "./tabs.js";
import "./voices.js";
import { hear } from "./page.js";
import { start } from "./requests.js";

const countDown = () => document.querySelector("time-left") && import("./deadlines.js");
countDown();
hear("pushed", countDown);

start(); // htmx would begin only after the page is first drawn
