"""The Discord command about relationships."""
