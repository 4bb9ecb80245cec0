"""One file for each subject that has something to tell."""
