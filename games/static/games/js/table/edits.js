// An update from the server must not undo what someone is in the middle of.
const CHOICES = ["checked", "selected", "value"];
const { callbacks } = Idiomorph.defaults;
const mayUpdate = callbacks.beforeAttributeUpdated;

// The last choice made in each form, until the server has had it.
const unsaved = new WeakMap();

document.addEventListener(
  "change",
  (event) =>
    event.target.matches("select, [type=radio], [type=checkbox]") &&
    event.target.form &&
    unsaved.set(event.target.form, event),
  true,
);

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const form = detail.elt.closest("form");
  if (!form || unsaved.get(form) !== detail.requestConfig.triggeringEvent) return;
  unsaved.delete(form);
  if (!detail.successful || detail.xhr.status >= 400) form.reset();
});

// Only what was chosen is held back. The words round it follow the server at once.
callbacks.beforeAttributeUpdated = (name, node) =>
  mayUpdate(name) && !(CHOICES.includes(name) && unsaved.has(node.form));
callbacks.beforeNodeMorphed = (node) => node.type !== "text" || node.value === node.defaultValue;
