"""The web application: GraphQL, GraphiQL, the client and the guards around them."""
