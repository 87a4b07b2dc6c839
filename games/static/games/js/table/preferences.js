// Choices that belong to this device.
const KEY = "trash.preferences";
export const preferences = { sound: true, speech: false, aceAsOne: false, reactions: true, shortcuts: true };

try {
  Object.assign(preferences, JSON.parse(localStorage.getItem(KEY)));
} catch {
  // Storage is blocked or damaged: the defaults will do.
}

export function showPreferences() {
  document.documentElement.classList.toggle("ace-as-one", preferences.aceAsOne);
  for (const box of document.querySelectorAll("[data-preference]")) {
    box.checked = preferences[box.dataset.preference];
  }
}

export function prefer(name, value) {
  preferences[name] = value;
  showPreferences();
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // It still holds for this visit.
  }
}

document.addEventListener("change", ({ target }) => {
  if (target.dataset.preference) prefer(target.dataset.preference, target.checked);
});
