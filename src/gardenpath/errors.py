"""The errors and warnings that are meant for people, not for debuggers."""

from os import PathLike


class InputError(ValueError):
    """Bad input, with the file and line where they are known."""

    def __init__(
        self, cause: str, file: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        self.cause, self.file, self.line = cause, file, line
        place = [str(file)] if file else []
        if line is not None:
            place.append(f"line {line}")
        super().__init__(f"{', '.join(place)}: {cause}" if place else cause)


class LimitError(InputError):
    """Input past a documented limit."""


class InputWarning(UserWarning):
    """Input that was accepted, but perhaps not as its author meant it."""
