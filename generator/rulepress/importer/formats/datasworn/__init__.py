"""Turns Datasworn, the JSON form of oracles, moves and assets, into a book."""
