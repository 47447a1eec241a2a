"""The CPU back ends: arrays in, arrays out. They import only the core and its errors."""
