"""The version of the analysis. It stands alone, so that checking a store against it loads no analysis."""

ANALYSIS_VERSION = 3  # Raise it when the same transcript would now be stored differently.
