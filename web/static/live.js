// Keeps the part of a page marked data-live up to date. Each request is answered at once (204 if nothing
// has changed), so an open page never holds one of the server's threads.
"use strict";

(() => {
  const QUICKEST = 1500;
  const SLOWEST = 30000;
  let pause = QUICKEST;
  let shown = "";

  function isInUse(part) {
    const typing = [...part.querySelectorAll("textarea, input:not([type]), input[type=text]")].some(
      (box) => box === document.activeElement || box.value !== box.defaultValue,
    );
    const selection = getSelection();
    return typing || (!selection.isCollapsed && part.contains(selection.anchorNode));
  }

  function swap(part, fresh) {
    const focused = part.contains(document.activeElement) && document.activeElement;
    const controls = "a, button, summary";
    const place = [...part.querySelectorAll(controls)].indexOf(focused);
    for (const fold of part.querySelectorAll("details[id]")) {
      fresh.querySelector(`details#${CSS.escape(fold.id)}`)?.toggleAttribute("open", fold.open);
    }
    part.replaceWith(fresh);
    const again = fresh.querySelectorAll(controls)[place];
    if (focused && again?.textContent === focused.textContent) again.focus({ preventScroll: true });
    document.dispatchEvent(new Event("dicefight:swapped"));
  }

  async function refresh(part) {
    const address = new URL(part.dataset.live || location.href, location.href);
    if (part.dataset.version) address.searchParams.set("since", part.dataset.version);
    const answer = await fetch(address);
    if (answer.status === 204) return;
    if (!answer.ok) throw new Error(answer.statusText);
    const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById(part.id);
    if (!fresh) throw new Error("signed out");
    // A form's token differs on every answer, and is no news.
    const news = fresh.dataset.version ?? fresh.textContent + [...fresh.querySelectorAll("[name=message]")].map((box) => box.value);
    if (news === shown || isInUse(part)) return;
    shown = news;
    swap(part, fresh);
  }

  async function follow() {
    const part = document.querySelector("[data-live]");
    if (!part) return;
    try {
      if (!document.hidden) await refresh(part);
      pause = QUICKEST;
    } catch {
      pause = Math.min(pause * 2, SLOWEST);
    }
    setTimeout(follow, pause);
  }

  setTimeout(follow, pause);
})();
