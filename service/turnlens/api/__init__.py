"""The GraphQL API: types, dataloaders, queries, mutations and subscriptions."""
