"""The agents' door and the hire's, under load."""
