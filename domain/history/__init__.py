"""Questions about the past. The answers come from the read models."""
