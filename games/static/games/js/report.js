// The counting report's "Print" button.
document.querySelector("[data-print]")?.addEventListener("click", () => print());
