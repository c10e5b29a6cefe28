// What only the game master's playing screen needs.
import "./images.js";
import "./picker.js";
import "./reader.js";
import "./secret_names.js";
import "./tabs.js";
import { settled } from "./page.js";

settled();
