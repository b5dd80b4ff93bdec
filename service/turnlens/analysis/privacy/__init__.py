"""What stays out of the store: credentials always, and all text when only metadata is asked for.

A new field is private by default. To exempt one, add it to `masking.NEVER_MASKED` or `metadata_only.KEPT`.
"""
