"""The whole schema: queries, mutations and subscriptions."""

from turnlens.api.building import build_schema
from turnlens.api.mutation import Mutation
from turnlens.api.query import Query
from turnlens.api.subscription import Subscription

schema = build_schema(Query, Mutation, Subscription)
