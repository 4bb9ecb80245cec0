"""The pages of the manual that are made from the code. Each is written as Markdown, like the other pages."""
