"""The application: what the API, the pages, the commands and the workers all do, written once."""
