"""The addresses that the server answers. A route reads its request and calls the service."""
