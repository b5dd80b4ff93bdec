"""The schema's types.

A type only declares fields. What resolvers pass around, as `root`, is the store's rows themselves: most fields are
then one attribute lookup, and types can refer to each other in cycles (see `refs`) while modules do not.
"""

# Enums must be described before a type that uses one is declared.
from turnlens.api.types import certainty as certainty
from turnlens.api.types import enums as enums
