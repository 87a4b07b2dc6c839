"""The counting report, as a page and as a spreadsheet."""
