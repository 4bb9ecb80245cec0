"""The Discord command for sealed orders."""
