"""How any command is read, decided and logged. It holds no rule of any game."""
