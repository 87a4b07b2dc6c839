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

// The server writes the sentences, so it needs to know what to call an ace.
function tellServer() {
  document.cookie = `ace=1; path=/; samesite=lax; max-age=${preferences.aceAsOne ? 31536000 : 0}`;
}

export function prefer(name, value) {
  preferences[name] = value;
  tellServer();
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

tellServer();
