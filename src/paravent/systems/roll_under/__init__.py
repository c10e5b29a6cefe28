"""2d6 at a table: rolls, the rolls that the game master asks for, and consequences."""
