// A DSH plugin for tests. It runs a function body that a test posts, with `ctx` and the test's `values`.
export const inject = ["connection"];

const AsyncFunction = (async () => {}).constructor;

export function apply(ctx) {
  ctx.connection.fetch.register({
    path: "/api/witness",
    methods: ["POST"],
    requestBody: "buffered",
    async fetch(request) {
      const { body, values } = await request.json();
      const run = new AsyncFunction("ctx", ...Object.keys(values), body);
      return run(ctx, ...Object.values(values)).then(
        (value) => Response.json({ value }),
        (error) => Response.json({ error: String(error.stack) }),
      );
    },
  });
}
