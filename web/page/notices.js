// Short messages at the foot of the page, and what becomes of errors.

import { BusyError, isAnswering, OfflineError } from "./api.js";
import { button, byId, html } from "./dom.js";
import { t } from "./language.js";
import { render, state, update } from "./state.js";

const NOTICE_MS = 8000;
const RETRY_MS = 1500;

/**
 * An error stays until it is dismissed, or another message takes its place. Gives a way to
 * withdraw it.
 * @param {string} message
 * @param {{isError?: boolean, undo?: () => unknown}} options
 */
export function notify(message, { isError = false, undo } = {}) {
  const notice = html("div", { class: isError ? "notice error" : "notice" });
  const close = () => notice.remove();
  notice.append(html("span", {}, message));
  if (undo) {
    const undoAndClose = () => {
      close();
      undo();
    };
    notice.append(button({}, undoAndClose, t().undo));
  }
  notice.append(button({ "aria-label": t().close }, close, "×"));
  byId("notices").replaceChildren(message && notice);
  if (!isError) setTimeout(close, NOTICE_MS);
  return close;
}

/** @param {unknown} error */
export function messageOf(error) {
  if (error instanceof OfflineError) return t().offline;
  return error instanceof Error ? error.message : String(error);
}

/** Waits until the server answers, and then starts again what had failed. */
async function retry(/** @type {"offline" | "busy"} */ reason) {
  const isRetrying = state.waiting !== null;
  update({ waiting: reason });
  if (isRetrying) return;
  do {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  } while (!(await isAnswering()));
  update({ waiting: null, attempt: state.attempt + 1 });
}

function renderBanners() {
  const { waiting, cannotSave } = state;
  Object.assign(byId("waiting"), { hidden: !waiting, textContent: waiting && t()[waiting] });
  Object.assign(byId("unsaved"), { hidden: !cannotSave, textContent: t().cannotSave });
}

export function startNotices() {
  render(() => [state.waiting, state.cannotSave], renderBanners);
  window.addEventListener("unhandledrejection", (event) => {
    const error = event.reason;
    event.preventDefault();
    if (error instanceof OfflineError) retry("offline");
    else if (error instanceof BusyError) retry("busy");
    else if (error?.name !== "AbortError") notify(messageOf(error), { isError: true });
  });
}
