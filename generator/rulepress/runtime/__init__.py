"""What compiled rules run on. It needs only the standard library, and each package has a copy.

Compiled code reaches every public name of these modules as `rt.name`.
"""

# ruff: noqa: F403
from dataclasses import replace as replace

from .dice_values import *
from .draws import *
from .errors import *
from .former_names import *
from .functions import *
from .inputs import *
from .notation import *
from .records import *
from .rollers import *
from .tables import *
from .texts import *
from .work import *
