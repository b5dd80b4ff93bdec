"""The access tokens of a server that needs a login."""

import hashlib

SECRETS = {name: hashlib.sha256(name.encode()).hexdigest() for name in ("laptop", "desktop", "ops")}
TOKENS = f"laptop:{SECRETS['laptop']}, desktop:{SECRETS['desktop']}\nops:{SECRETS['ops']}:admin"


def bearer(name):
    return {"authorization": f"Bearer {SECRETS[name]}"}
