# The manual's code and links, and the example at the top of each header.
exec python3 tests/docs/check.py
