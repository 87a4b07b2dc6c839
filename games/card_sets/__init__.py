"""How the number cards and the spots look: as dots, sums, a times table, or a grown-up’s words."""
