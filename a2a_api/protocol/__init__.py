"""What A2A says, as plain typed objects that belong to no generation or transport."""
