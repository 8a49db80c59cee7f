import { context } from "esbuild";
import { DIST } from "./paths.js";

export interface Server {
  readonly url: string;
  stop(): Promise<void>;
}

/** Serves dist/ to this machine alone. Without a port it takes the first free one from 8000. */
export async function serve(port?: number): Promise<Server> {
  const server = await context({});
  const bound = await server.serve({ servedir: DIST, host: "127.0.0.1", port });
  return { url: `http://127.0.0.1:${bound.port}/`, stop: () => server.dispose() };
}
