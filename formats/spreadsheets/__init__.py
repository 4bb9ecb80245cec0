"""Reading and writing spreadsheets, whatever program saved them."""
