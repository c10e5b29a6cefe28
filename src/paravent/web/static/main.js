// Drafts come first: the other scripts work on forms that are already filled in.
import { summariseFolds } from "./drafts.js";
import "./taps.js";
import "./commands.js";
import "./saving.js";
import "./leaving.js";
import "./versions.js";
import "./comforts.js";
import "./bids.js";
import "./weaknesses.js";
import "./moments.js";
import "./phone.js";
import "./rolls.js";
import "./turn.js";
import "./focus.js";
import { follow } from "./live.js";
import { resume } from "./outbox.js";
import { settled, whenSettled } from "./page.js";

whenSettled(summariseFolds);
follow();
resume();
settled();
document.documentElement.dataset.ready = "";
