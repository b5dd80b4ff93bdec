"""What to tell a person about calls that have no price."""

HOW_TO_PRICE = (
    "To give a model a price, run `turnlens prices --update`, or add it to your price file: "
    "`turnlens prices` shows how. Stored calls then take it."
)
