"""The pages of the expedition."""
