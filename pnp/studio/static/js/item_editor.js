// One item, enlarged, beside its fields. Also asks the name of a new one.

import { post } from "./api.js";
import { closeDialog, showDialog } from "./dialog.js";
import { button, capitalised, h } from "./dom.js";
import { change, inTurn } from "./edits.js";
import { field } from "./fields.js";
import { picture } from "./pictures.js";

function nameForm(label, action, onName) {
  const input = h("input", { placeholder: label, ariaLabel: label, required: true });
  const onsubmit = (event) => {
    event.preventDefault();
    onName(input.value.trim(), input);
  };
  return h("form.buttons", { onsubmit }, input, h("button", {}, action));
}

export async function editItem(component, { key, title, picture: art, size_mm }) {
  const answer = await inTurn("Opening…", () => post("item", { component, key }));
  if (!answer) return;
  const box = ([name, text]) =>
    field({ title: capitalised(name), text, isLong: name === "text" }, (typed) => [
      "item/set",
      { component, key, name, text: typed },
    ]).element;
  const boxes = h("div.fields", {}, answer.fields.map(box));
  const addField = nameForm("A new field's name", "Add the field", (name, input) => {
    boxes.append(box([name, ""]));
    boxes.lastChild.querySelector("input, textarea").focus();
    input.value = "";
  });
  const remove = async () => (await change("Removing…", "item/remove", { component, key })) && closeDialog();
  const ending = h("div.buttons", {}, button("Done", closeDialog, { className: "primary" }), button("Remove this item", remove));
  const form = h("div.fields", {}, boxes, addField, ending);
  showDialog("item-editor", title, h("div.beside", {}, art && picture(art, size_mm), form));
}

export function addItem({ name: component, title }) {
  const form = nameForm("Its name", "Add it", async (key) => {
    const design = await change("Adding…", "item/add", { component, key });
    const items = design?.components.find(({ name }) => name === component).items;
    if (items) await editItem(component, items.find((item) => item.key === key));
  });
  showDialog("question", `Add to ${title}`, form);
  form.firstChild.focus();
}
