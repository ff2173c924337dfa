// Buttons for the commands in commands.js, which labels them and keeps them up to date.

import { html } from "./dom.js";

export const commandButton = (name) => html("button", { type: "button", "data-command": name });
