"""ATIF, the Agent Trajectory Interchange Format: one JSON file for a run of any agent. It is also written here."""

from turnlens.sources.adapter import Adapter
from turnlens.sources.atif.adapter import AtifAdapter

ADAPTER: Adapter = AtifAdapter()
