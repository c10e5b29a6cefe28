"""The screens, rendered from the view of the seat that asks."""
