"""The routes under /api. Each is a thin shell over the library."""
