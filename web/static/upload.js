// The upload form: files dropped anywhere on the page, a progress bar, and errors that keep the chosen files.
"use strict";

const form = document.getElementById("upload");
const picker = form.elements.log;
const bar = form.querySelector("progress");
const send = form.querySelector("button.primary");
const complaint = form.querySelector("[role=alert]");

function choose(files) {
  const chosen = new DataTransfer();
  for (const file of files) chosen.items.add(file);
  picker.files = chosen.files;
  listFiles();
}

function listFiles() {
  const files = [...picker.files];
  const list = document.getElementById("chosen-files");
  list.replaceChildren(...files.map((file) => {
    const row = document.createElement("li");
    const drop = Object.assign(document.createElement("button"), { type: "button", className: "button small quiet" });
    drop.append("Remove");
    drop.ariaLabel = `Remove ${file.name}`;
    drop.addEventListener("click", () => choose(files.filter((other) => other !== file)));
    row.append(`${file.name} (${Math.ceil(file.size / 1024).toLocaleString()} kB)`, drop);
    return row;
  }));
  list.hidden = files.length === 0;
  document.getElementById("one-session").hidden = files.length < 2;
}

function refuse(cause) {
  complaint.lastElementChild.textContent = cause;
  complaint.hidden = false;
  complaint.scrollIntoView({ block: "nearest" });
  bar.hidden = true;
  send.disabled = false;
}

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");

document.addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  form.classList.add("dragging");
});
document.addEventListener("dragleave", () => form.classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  form.classList.remove("dragging");
  if (!carriesFiles(event) || event.target === form.elements.roster) return;
  event.preventDefault();
  choose([...picker.files, ...event.dataTransfer.files]);
});
picker.addEventListener("change", listFiles);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const request = new XMLHttpRequest();
  request.open("POST", form.action);
  request.setRequestHeader("Accept", "application/json");
  request.responseType = "json";
  request.upload.addEventListener("progress", (sent) => (bar.value = sent.loaded / sent.total));
  request.addEventListener("error", () => refuse("The upload did not arrive; check that Dicefight is running and that no file has changed since you chose it."));
  request.addEventListener("load", () => {
    if (request.response?.next) return location.assign(request.response.next);
    if (request.status === 200) return refuse("You have been signed out; sign in from another tab, then reload this page.");
    refuse(request.response?.error ?? `The server refused the upload (${request.status} ${request.statusText}).`);
  });
  complaint.hidden = true;
  bar.hidden = false;
  send.disabled = true;
  request.send(new FormData(form));
});

// Going back shows the page as it was left: mid-upload.
addEventListener("pageshow", () => {
  bar.hidden = true;
  send.disabled = false;
  listFiles();
});
