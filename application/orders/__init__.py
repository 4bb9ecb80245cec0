"""Sealing any action, receipts, reminders, and beginning a month when all are ready."""
