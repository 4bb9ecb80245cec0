"""How engine 1 changed a roll: a mender for each kind. Only the audit of older actions comes here."""
