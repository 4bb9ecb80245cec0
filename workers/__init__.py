"""Jobs, and the sweeper that finds what is due. The log is the truth, and Redis only carries wake-ups."""
