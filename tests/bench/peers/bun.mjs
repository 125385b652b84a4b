// Bun's server, giving one constant reply (its argument) to every request.
const { Bun } = globalThis;
const reply = process.argv[2];

const server = Bun.serve({
  hostname: '127.0.0.1',
  port: 0,
  async fetch(request) {
    await request.arrayBuffer();
    return new Response(reply, { headers: { 'Content-Type': 'application/json' } });
  },
});
console.log(`listening on http://127.0.0.1:${server.port}`);
