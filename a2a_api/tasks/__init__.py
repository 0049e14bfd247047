"""Tasks: one token's view of one case, or an enquiry that no token has claimed."""
