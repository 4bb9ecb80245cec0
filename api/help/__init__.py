"""The manual on the site, at /help."""
