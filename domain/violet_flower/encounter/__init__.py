"""Fights: who takes part, whose turn it is, attacks and morale."""
