"""The agent's own total for a session. The root is a `SessionRow` that has one."""

import math

import strawberry

from turnlens.analysis.graph import Json
from turnlens.analysis.pricing.advice import HOW_TO_PRICE
from turnlens.api.fields import field
from turnlens.store.db.models import SessionRow


def agent_cost(root: SessionRow) -> SessionRow | None:
    return root if root.agent_cost else None


def price_advice(root: SessionRow) -> str | None:
    return HOW_TO_PRICE if root.totals.get("unpriced_call_count") else None


def _stored(root: SessionRow) -> Json:
    return root.agent_cost or {}


def _includes_parent(root: SessionRow) -> bool:
    return bool(_stored(root)["is_fork"] or root.inherited_turn_count)


def _note(root: SessionRow) -> str | None:
    total = _stored(root)
    if math.isclose(total["cost"], root.cost or 0, rel_tol=0.01, abs_tol=0.0001):
        return None
    reasons = []
    if total.get("is_guess"):
        reasons.append("It guessed the price of a model that it did not know.")
    if _includes_parent(root):
        reasons.append("A fork's total starts from its parent's.")
    if later := total["later_call_count"]:
        reasons.append(f"It was written before the last {'call' if later == 1 else f'{later:,} calls'}.")
    if not reasons and total["cost"] > (root.cost or 0):
        reasons.append("It can include calls and output that the log lacks, or use other prices.")
    elif not reasons:
        reasons.append("It can miss a run that was killed, or use other prices.")
    ours = "" if root.cost is None else f", against {_dollars(root.cost)} here"
    return " ".join([f"The agent's own total is {_dollars(total['cost'])}{ours}.", *reasons])


def _dollars(amount: float) -> str:
    """With enough places to show a difference of one percent."""
    return f"${amount:,.{2 if amount >= 1 else 4}f}"


@strawberry.type(description="The last running total that the agent itself wrote. It is never added to ours.")
class AgentCost:
    cost: float = field("US dollars. It can include calls that the log lacks.", lambda root: _stored(root)["cost"])
    is_guess: bool = field(
        "The agent did not know some model's price.", lambda root: _stored(root).get("is_guess", False)
    )
    later_call_count: int = field(
        "Calls logged after it was written, which it leaves out.", lambda root: _stored(root)["later_call_count"]
    )
    includes_parent: bool = field("The session is a fork, whose total starts from its parent's.", _includes_parent)
    note: str | None = field("Both totals, and why they may differ. Null if they agree within 1%.", _note)
