// Conveniences only: every page works without them. Listeners sit on the document, so that they
// still work after part of a page has been swapped.
"use strict";

const DOUBLE_TAP_MS = 1000;

function toast(words) {
  const box = document.querySelector(".toast");
  box.textContent = words;
  clearTimeout(toast.timer);
  toast.timer = setTimeout(() => (box.textContent = ""), 2500);
}

async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // Plain HTTP on a home network has no clipboard API.
  const area = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
  document.body.append(area);
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  if (!copied) throw new Error("not copied");
}

async function textAt(address) {
  const answer = await fetch(address);
  if (!answer.ok) throw new Error(answer.statusText);
  return answer.text();
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (menu !== except) menu.open = false;
  }
}

document.addEventListener("click", async (event) => {
  closeMenus(event.target.closest(".menu > summary")?.parentNode);
  if (event.target.closest("[data-back]")) history.back();
  const control = event.target.closest("[data-copy], [data-copy-from]");
  if (!control) return;
  event.preventDefault();
  try {
    await copy(control.dataset.copy ?? (await textAt(control.href)));
    toast("Copied");
  } catch {
    if (control.href) location.assign(control.href);
    else toast("Could not copy. Select the text and copy it yourself.");
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  document.querySelector(".menu[open] > summary")?.focus();
  closeMenus();
});

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  // The server would act once anyway, but only the first answer shows a new token or invitation.
  const form = event.target;
  if (event.timeStamp - form.sentAt < DOUBLE_TAP_MS) event.preventDefault();
  form.sentAt = event.timeStamp;
});

function showLocalTimes() {
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = format.format(new Date(time.dateTime));
  }
}

// While a log is being judged, its part of the page asks for itself again.
async function followProgress() {
  const part = document.querySelector("[data-waiting]");
  if (!part) return;
  try {
    const answer = await fetch(location.href);
    if (answer.redirected) return location.replace(answer.url + location.hash);
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const fresh = page.getElementById(part.id);
    if (!fresh) return location.reload();
    part.replaceWith(fresh);
    showLocalTimes();
  } catch {
    // The server may be restarting, and the log is safe: ask again.
  }
  setTimeout(followProgress, 700);
}

document.addEventListener("dicefight:swapped", showLocalTimes);
for (const field of document.querySelectorAll("[data-zone]")) field.value = new Date().getTimezoneOffset();
showLocalTimes();
setTimeout(followProgress, 250);
