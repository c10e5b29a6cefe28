// Finds and uses whatever sends a command on a page, by its data- attributes alone.

window.senders = (() => {
  const CONTROLS = `button[data-send], form:not([method], [data-sheets], [data-archive]) button,
    form[data-auto] :is(input:not([type=hidden], [type=file]), textarea)`;
  const sends = (each) => each.tagName !== "BUTTON" || each.dataset.send || each.type === "submit";
  const controls = () => [...document.querySelectorAll(CONTROLS)].filter(sends);
  const isChip = (field) => ["checkbox", "radio"].includes(field.type);
  const tell = (field, type) => field.dispatchEvent(new Event(type, { bubbles: true }));
  const usesItsForm = (each) => each.type === "submit" || "withForm" in each.dataset;
  const fieldsOf = (each) => (each.form && usesItsForm(each) ? [...each.form.elements] : []);

  function type(field) {
    const [lowest, now] = [Number(field.min || 1), Number(field.value)];
    const another = now > Math.max(lowest, 1) ? now - 1 : Math.max(now + 1, lowest);
    field.value = field.type === "number" ? another : `${field.value} essai`.trim();
    tell(field, "input");
  }

  /** Nothing, or the first chip of each name. Once will do for a grid of like buttons. */
  function choicesFor(control) {
    if (control.form?.dataset.to) return [null]; // only the table's commands have types
    const first = control.form?.querySelector("[data-with-form]");
    const chips = first && first !== control ? [] : fieldsOf(control).filter(isChip);
    return [null, ...new Set(chips.map((chip) => chip.name))];
  }

  function use(place, choice) {
    const control = controls()[place];
    if (control.tagName !== "BUTTON" && !isChip(control)) {
      type(control);
      return tell(control, "change");
    }
    const fields = fieldsOf(control);
    fields.find((field) => isChip(field) && field.name === choice)?.click();
    fields.filter((field) => field.required || field.name === "text").forEach(type);
    if (!control.hidden) control.click();
  }

  /** What each control would send, with each choice. Nothing leaves the page. */
  async function survey() {
    const found = [];
    let request;
    const refusal = async () => '{"error": {"code": "survey", "message": ""}}';
    window.fetch = async (url, { method, body }) => {
      if (method) request = { method, url, type: JSON.parse(body ?? "{}").type ?? null };
      return { ok: false, status: 409, text: refusal };
    };
    document.body.hidden = true; // laying out each refusal would take most of the time
    for (const [place, control] of controls().entries()) {
      for (const choice of choicesFor(control)) {
        request = null;
        use(place, choice);
        await new Promise((go) => setTimeout(go));
        if (request) found.push({ ...request, place, choice });
        control.form?.reset();
        if (control.form) tell(control, "input");
      }
    }
    return found;
  }

  return { use, survey };
})();
