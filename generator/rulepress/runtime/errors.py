"""What a rule raises, and the limits that keep any roll short."""

MAX_DICE = 10_000
MAX_SIDES = 1_000_000
MAX_LIST = 100_000
MAX_TEXT = 100_000
MAX_NUMBER_DIGITS = 1_000
MAX_TRIES = 10_000  # for a row that stands
MAX_WORK = 1_000_000  # about one step for each item of a list that a roll goes through
MAX_STEPS = 200_000  # dice and nested calls in one roll

NO_OTHER_ROW = "it would roll again for ever: no other row can come up"


class RuleError(ValueError):
    """A bad input, a bad scripted roll, or a rule that cannot be worked out."""


class LimitError(RuleError):
    """More dice, depth or work than a limit allows."""


class RequirementError(RuleError):
    """Inputs that a rule's `requires` does not allow. The message is the book's own."""


class RollsError(RuleError):
    """Scripted rolls that do not fit the dice."""


class MissingRowError(RuleError, KeyError):
    """A key that no row of a table has."""

    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would put the message in quotes


class DivisionError(RuleError, ZeroDivisionError):
    """A division by zero."""


class MissingItemError(RuleError, IndexError):
    """A place past the end of a list."""


class TooDeepError(RuleError, RecursionError):
    """Calls that nest further than Python's stack allows."""
