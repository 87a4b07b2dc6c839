document.getElementById("print-cards")?.addEventListener("click", () => print());
