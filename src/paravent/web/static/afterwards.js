// What a page does once a command has gone through: `data-then` names one of these.
//
// Each takes the answer and the form or button that sent it. After a reload, that is the form with
// the same draft if the page still has it, and otherwise nothing. A script may add its own.

import { unfold } from "./drafts.js";
import { swap } from "./live.js";
import { here } from "./page.js";
import { request } from "./requests.js";

const showResult = () => document.querySelector(".spotlight")?.scrollIntoView({ block: "nearest" });

export const THEN = {
  follow: (answer) => location.assign(answer.path),
  reload: () => location.reload(),
  home: () => location.assign("/"),
  deleted: () => location.assign("/?deleted=true"),
  sheet: ({ edits }) => location.assign(`${here}/sheets?character=${edits[0].character_id}&panel=edit`),
  page({ id }) {
    const address = `${here}?page=${id}&panel=edit`;
    document.querySelector("[data-live=play]") ? swap(address) : location.assign(address);
  },
  fold: (_answer, form) => form?.closest("details")?.removeAttribute("open"),
  again: (_answer, form) => form?.elements.name.focus(),
  top: () => [window, document.querySelector(".waiting-area")].forEach((each) => each?.scrollTo({ top: 0 })),
  result: () => setTimeout(showResult, 150),
  unswap(answer, form) {
    if (!form) return;
    const player = !document.querySelector(".frame.gm");
    const query = player ? `?character=${form.elements.character.value}` : "";
    const inAPage = form.closest("#reader"); // which keeps its place
    swap(location.pathname + query, inAPage ? null : answer.kind === "action" ? THEN.result : THEN.top);
  },
  async link(answer, form) {
    if (!form) return;
    const [output, copy, code] = form.querySelector(".made-link").children;
    output.textContent = copy.dataset.copyText = form.dataset.origin + answer.path;
    [copy.hidden, code.hidden] = [false, true];
    unfold(form);
    // In the body, since an address would leave the link in a proxy's log.
    code.innerHTML = await request("POST", `${here}/code.svg`, output.textContent).catch(() => "");
    code.hidden = !code.firstChild;
  },
};
