// The baseline: Node's http, giving a constant act result (its argument) to every request.
import { createServer } from 'node:http';

const body = Buffer.from(process.argv[2]);
const headers = { 'Content-Type': 'application/json', 'Content-Length': body.length };

const server = createServer((request, response) => {
  request.resume().on('end', () => response.writeHead(200, headers).end(body));
});
server.listen(0, '127.0.0.1', () => {
  console.log(`listening on http://127.0.0.1:${server.address().port}`);
});
