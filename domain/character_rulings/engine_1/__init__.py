"""How engine 1 corrected a roll, with separate code for each kind of roll.

Only the audit of older actions uses this.
"""
