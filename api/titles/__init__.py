"""The pages of titles and fealty."""
