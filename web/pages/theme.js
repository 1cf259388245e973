// Light or dark: as the system has it, until the button is pressed.

import { byId } from "./dom.js";
import { keepSetting, setting } from "./memory.js";

const { style } = document.documentElement;
style.colorScheme = setting("theme", "");

byId("theme").addEventListener("click", () => {
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  keepSetting("theme", style.colorScheme);
});
