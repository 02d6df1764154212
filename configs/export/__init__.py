"""The Python files of an exported model. This one only lets linters see them as a package."""
