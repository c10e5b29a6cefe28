import "./commands.js";
import "./comforts.js";
import "./uploads.js";
import "./bids.js";
import "./rolls.js";
import "./drafts.js";
import { follow } from "./live.js";
import { settled } from "./page.js";

settled();
document.documentElement.dataset.ready = "";
follow();
