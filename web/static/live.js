// Keeps each part of a page that is marked data-live up to date. Each request is answered at once (204 if
// nothing has changed), so an open page never holds one of the server's threads.
"use strict";

(() => {
  const QUICKEST = 1500;
  const SLOWEST = 15000;
  const PATIENCE = 10000;
  const BOXES = "textarea, select, input:not([type]), input[type=text], input[type=number]";
  const CONTROLS = "a, button, summary";
  // By a part's id: what it last showed, and why it is out of date.
  const shown = new Map();
  const troubles = new Map();
  let pause = QUICKEST;
  let composing = false;

  class Trouble extends Error {}

  function isTouched(box) {
    if (box === document.activeElement) return true;
    if (!box.options) return box.value !== box.defaultValue;
    return box.selectedIndex !== Math.max([...box.options].findIndex((option) => option.defaultSelected), 0);
  }

  // The same box in another copy of the page: its name, and what its form is about.
  function identity(box) {
    const about = [...(box.form?.querySelectorAll("input[type=hidden]:not([name=csrf_token], [name=form_id], [name=seen])") ?? [])];
    return JSON.stringify([box.name, box.form?.getAttribute("action"), about.map((field) => field.value)]);
  }

  // Says whether it swapped. It waits while that would take away what somebody is in the middle of.
  function swap(part, fresh) {
    const selection = getSelection();
    const focused = part.contains(document.activeElement) && document.activeElement;
    const isTyping = focused && focused.matches(BOXES);
    if (composing || (!isTyping && !selection.isCollapsed && part.contains(selection.anchorNode))) return false;
    const twins = new Map([...fresh.querySelectorAll(BOXES)].map((box) => [identity(box), box]));
    const touched = [...part.querySelectorAll(BOXES)].filter(isTouched).map((box) => [box, twins.get(identity(box))]);

    const place = [...part.querySelectorAll(CONTROLS)].indexOf(focused);
    const caret = isTyping && [focused.selectionStart, focused.selectionEnd];
    for (const fold of part.querySelectorAll("details[id]")) {
      fresh.querySelector(`details#${CSS.escape(fold.id)}`)?.toggleAttribute("open", fold.open);
    }
    for (const [box, twin] of touched) {
      const wasOpen = box.closest("details")?.open;
      if (twin) twin.replaceWith(box);
      else if (box.value && !box.options) keepAside(part, box.value);
      if (wasOpen) box.closest("details")?.setAttribute("open", "");
    }
    part.replaceWith(fresh);
    const again = isTyping ? focused : fresh.querySelectorAll(CONTROLS)[place];
    if (focused && again?.textContent === focused.textContent) again.focus({ preventScroll: true });
    if (caret && caret[0] != null) focused.setSelectionRange(...caret);
    document.dispatchEvent(new Event("dicefight:swapped"));
    return true;
  }

  function keepAside(part, words) {
    const textContent = `What you were writing about has gone from the page. You had written: ${words}`;
    part.before(Object.assign(document.createElement("p"), { className: "notice", textContent }));
  }

  async function refresh(part) {
    const address = new URL(part.dataset.live || location.href, location.href);
    if (part.dataset.version) address.searchParams.set("since", part.dataset.version);
    const answer = await fetch(address, { signal: AbortSignal.timeout(PATIENCE) });
    if (answer.status === 204) return;
    if ([404, 410].includes(answer.status)) throw new Trouble("What it shows has been removed, or its link was revoked.");
    if (!answer.ok) throw new Error(answer.statusText);
    const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById(part.id);
    if (!fresh) throw new Trouble("You have been signed out; reload the page to sign in.");
    // A form's token differs on every answer, and is no news.
    const news = fresh.dataset.version ?? fresh.textContent + [...fresh.querySelectorAll("[name=fight]")].map((box) => box.value);
    if (news !== shown.get(part.id) && swap(part, fresh)) shown.set(part.id, news);
  }

  // A page that cannot hear the server must not go on saying Live or Listening.
  function showTrouble() {
    const [trouble] = troubles.values();
    const words = trouble ? `This page is not being updated. ${trouble}` : "";
    if ((document.getElementById("not-live")?.textContent ?? "") === words) return;
    document.getElementById("not-live")?.remove();
    document.body.classList.toggle("not-live", Boolean(trouble));
    if (!trouble) return;
    const notice = Object.assign(document.createElement("p"), { id: "not-live", className: "notice error", textContent: words });
    notice.setAttribute("role", "alert");
    document.querySelector("main").prepend(notice);
  }

  async function follow() {
    const parts = document.querySelectorAll("[data-live]");
    if (!parts.length) return;
    if (!document.hidden) {
      troubles.clear();
      for (const part of parts) {
        // One part may lie within another, and have been swapped with it.
        if (!part.isConnected) continue;
        await refresh(part).catch((error) => {
          troubles.set(part.id, error instanceof Trouble ? error.message : "Dicefight does not answer; still trying.");
        });
      }
      showTrouble();
    }
    pause = troubles.size ? Math.min(pause * 2, SLOWEST) : QUICKEST;
    setTimeout(follow, pause);
  }

  document.addEventListener("compositionstart", () => (composing = true));
  document.addEventListener("compositionend", () => (composing = false));
  setTimeout(follow, pause);
})();
