"""Bounds on input, all far above real use. Past one, that file or note alone is refused."""

MAX_FILE_BYTES = 16 * 1024 * 1024
MAX_NOTE_CHARACTERS = 100_000  # a note is shown whole or not at all
MAX_YAML_DEPTH = 64
MAX_YAML_ALIASED_SIZE = 1_000_000  # what all of a file's aliases may stand for, in characters
