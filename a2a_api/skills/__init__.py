"""The four things that an agent can ask for."""
