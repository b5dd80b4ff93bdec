"""Write graphql/schema.graphql: `python -m turnlens.api.export`."""

from turnlens.api.schema import schema
from turnlens.settings import bundled

if __name__ == "__main__":
    (bundled("graphql") / "schema.graphql").write_text(f"{schema}\n", "utf-8")
