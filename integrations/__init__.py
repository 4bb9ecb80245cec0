"""Connections to outside services: Discord, webhooks and a witness's server."""
