"""`baodao fill`, an agent for the command line. It needs no Django settings and no data folder."""
