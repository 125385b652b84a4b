// The baseline: Node's http, giving one constant object (its argument) to every request.
import { createServer } from 'node:http';

const result = JSON.parse(process.argv[2]);

const server = createServer((request, response) => {
  request.resume().on('end', () => {
    const body = JSON.stringify(result);
    response.writeHead(200, { 'Content-Type': 'application/json', 'Content-Length': body.length });
    response.end(body);
  });
});
server.listen(0, '127.0.0.1', () => {
  console.log(`listening on http://127.0.0.1:${server.address().port}`);
});
