"""Lowers a checked book. What a rule's outcomes or a table's roll mean is decided here, once."""

from .definitions import lower_book, lower_definition
from .formulas import lower_formula
from .generators import lower_generator
from .rules import RESULT, lower_question, lower_requirements
