// A password is typed only once, so it can be shown to check it.
function reveal(button, shown) {
  document.getElementById(button.dataset.reveal).type = shown ? "text" : "password";
  button.textContent = shown ? "Hide" : "Show";
}

for (const button of document.querySelectorAll("[data-reveal]")) {
  button.addEventListener("click", () => reveal(button, button.textContent === "Show"));
  // Password managers offer to save only what is sent from a password field.
  button.form.addEventListener("submit", () => reveal(button, false));
}
