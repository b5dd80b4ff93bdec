import { GraphiQL, type GraphiQLProps } from "graphiql";
import { getOperationAST, parse } from "graphql";
import { createClient } from "graphql-sse";
import { createElement } from "react";
import { createRoot } from "react-dom/client";
import examples from "../../../graphql/operations/examples.graphql?raw";
import "../app/login";
import "graphiql/graphiql.css";
import "./graphiql.css";

const streams = createClient({ url: "/graphql", retryAttempts: 0 });

async function ask(request: object, headers?: Record<string, string>): Promise<Response> {
  const response = await fetch("/graphql", {
    method: "POST",
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(request),
  });
  if (response.status === 401) location.replace("/?next=graphql");
  return response;
}

const fetcher: GraphiQLProps["fetcher"] = async (request, options) => {
  const operation = options?.documentAST && getOperationAST(options.documentAST, request.operationName);
  if (operation?.operation === "subscription") {
    return streams.iterate({ ...request, operationName: request.operationName ?? undefined });
  }
  return (await ask(request, options?.headers)).json();
};

/** One tab for each example, with the comment that stands above it. */
function exampleTabs() {
  const ends = parse(examples).definitions.map((definition) => definition.loc?.end);
  return ends.map((end, index) => ({ query: `${examples.slice(ends[index - 1] ?? 0, end).trim()}\n` }));
}

const logo = createElement(GraphiQL.Logo, null, createElement("a", { href: "/" }, "turnlens"));
const editor = createElement(
  GraphiQL,
  { fetcher, defaultTabs: exampleTabs(), defaultEditorToolsVisibility: false },
  logo,
);

// The login is settled first: GraphiQL that is left while it starts remembers an empty tab in place of the example.
// A top-level await would stop the bundler from merging small chunks, those of the main page included.
ask({ query: "{ __typename }" }).then(({ status }) => {
  if (status !== 401) createRoot(document.getElementById("app") as HTMLElement).render(editor);
});
