// A password is typed only once, so it can be shown to check it.
for (const button of document.querySelectorAll("[data-reveal]")) {
  const field = document.getElementById(button.dataset.reveal);
  const [showLabel, hideLabel] = button.children;

  const reveal = (shown) => {
    field.type = shown ? "text" : "password";
    showLabel.hidden = shown;
    hideLabel.hidden = !shown;
  };

  button.addEventListener("click", () => reveal(field.type === "password"));
  // Password managers offer to save only what is sent from a password field.
  button.form.addEventListener("submit", () => reveal(false));
}
