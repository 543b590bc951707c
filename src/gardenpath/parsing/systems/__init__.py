"""The transition systems, one a file. The file top_down.py is the system named top-down."""
