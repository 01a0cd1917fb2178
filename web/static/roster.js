// Files dropped anywhere on the import page go into its file field.
"use strict";
{
  const field = document.querySelector("input[name=roster]");
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const showDragging = (on) => document.body.classList.toggle("dragging", on);

  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    showDragging(true);
  });
  document.addEventListener("dragleave", () => showDragging(false));
  document.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    showDragging(false);
    field.files = event.dataTransfer.files;
  });
}
