"""Steps from each earlier format to the next. They work on JSON, and know nothing of the model."""

from .format_1 import v1_to_v2
