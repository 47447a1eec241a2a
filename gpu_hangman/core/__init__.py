"""The rules of the game, on arrays. Nothing here knows of files, screens or back ends."""
