"""A stand-in for Discord's API and gateway, on loopback. No test ever calls the real ones.

It holds to discord/discord-api-docs: the routes, the limits, the deadlines and the errors.
"""
