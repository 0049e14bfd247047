"""How onboarding is going, counted without decrypting anything."""
