"""The Discord commands of contests."""
