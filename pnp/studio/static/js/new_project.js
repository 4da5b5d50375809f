// Starting a project: from a bundled game or an example, or from files that are chosen or dropped.

import { post } from "./api.js";
import { showDialog } from "./dialog.js";
import { button, byId, counted, fill, h } from "./dom.js";
import { addressOf } from "./game_list.js";
import { attempt } from "./notices.js";

/** `files` are pairs of a path and its File. */
function askName(usual, words, source, files = []) {
  const name = h("input", { value: usual, required: true });
  async function onsubmit(event) {
    event.preventDefault();
    const form = new FormData();
    form.set("name", name.value);
    form.set("source", source);
    for (const [path, file] of files) form.append("files", file, path);
    const made = await attempt("Making the project…", () => post("/games", form));
    if (made) location.href = addressOf(made.key);
  }
  const label = h("div.field", {}, h("label", {}, h("b", {}, "Name of its folder"), name));
  showDialog("question", "A new project", h("p", {}, words), h("form.fields", { onsubmit }, label, h("button.primary", {}, "Create it")));
  name.select();
}

function fromFiles(files) {
  if (!files.length) return;
  const [top] = files[0][0].split("/");
  const words = `${files.length > 1 ? counted(files.length, "file") : top} will be copied into a new folder.`;
  askName(`${top.replace(/\.\w+$/, "")}-game`, words, "", files);
}

async function filesIn(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...settle) => entry.file(...settle))]];
  const [reader, found] = [entry.createReader(), []];
  for (let some; (some = await new Promise((...settle) => reader.readEntries(...settle))).length; )
    for (const inner of some) found.push(...(await filesIn(inner)));
  return found;
}

async function drop(event) {
  event.preventDefault();
  const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
  const pairs = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const read = pairs.map(([entry, file]) => (entry ? filesIn(entry) : [[file.name, file]]));
  await attempt("Reading…", async () => fromFiles((await Promise.all(read)).flat()));
}

function picker(label, properties) {
  const input = h("input", { type: "file", hidden: true, ...properties });
  input.onchange = () => {
    fromFiles([...input.files].map((file) => [file.webkitRelativePath || file.name, file]));
    input.value = "";
  };
  return [button(label, () => input.click(), { className: "primary" }), input];
}

const choice = (title, subtitle, onclick) =>
  h("button", { type: "button", onclick }, h("b", {}, title), h("span.small", {}, subtitle));

export function offerNewProject({ starting_points }) {
  const copy = ({ name, title, subtitle }) =>
    choice(title, subtitle, () => askName(`my-${name}`, `A copy of ${title}, to change as you like.`, name));
  const starter = "A few cards and a template to build on";
  const blank = choice("A small deck", starter, () => askName("my-game", `${starter}.`, ""));
  byId("new-project").hidden = false;
  fill(byId("from-files"), picker("Choose a spreadsheet", { multiple: true }), picker("Choose a folder", { webkitdirectory: true }));
  fill(byId("from-games"), blank, starting_points.map(copy));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", drop);
}
