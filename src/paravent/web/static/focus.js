// When the control that has the focus goes away, the focus stays near: on its `data-focus-home`.
import { whenSettled } from "./page.js";

let focused, home;

document.addEventListener("focusin", ({ target }) => {
  [focused, home] = [target, target.closest("[data-focus-home]")];
});

whenSettled(() => {
  const isGone = focused && (!focused.isConnected || focused.disabled || !focused.getClientRects().length);
  const isAdrift = [focused, document.body].includes(document.activeElement);
  if (isGone && isAdrift && home?.isConnected) home.focus({ preventScroll: true });
});
