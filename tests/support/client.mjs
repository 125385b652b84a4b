// A keep-alive client for the API that holds every reply to the OpenAPI description.
import assert from 'node:assert/strict';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { after, before } from 'node:test';
import { EventStream } from './events.mjs';
import { sampleOf } from './metrics.mjs';
import { startServer } from './server.mjs';
import { checkAccepted, checkHead, checkSchema } from './spec.mjs';

/** Thrown for a 4xx or 5xx reply. */
export class Refusal extends Error {
  constructor(problem) {
    super(JSON.stringify(problem));
    this.problem = problem;
  }
}

/** Asserts that a call is refused with this code and these other members, given as values or patterns. */
export async function refused(call, code, members = {}) {
  const error = await call.then(
    (reply) => assert.fail(`expected ${code}, but got ${JSON.stringify(reply)?.slice(0, 500)}`),
    (thrown) => thrown,
  );
  if (!(error instanceof Refusal)) {
    throw error;
  }
  assertHas(error.problem, { code, ...members });
  return error.problem;
}

/** Asserts that `actual` has at least these members, given as values or patterns. */
export function assertHas(actual, members) {
  const pick = ([name, wanted]) => [
    name,
    wanted instanceof RegExp && wanted.test(actual[name]) ? wanted : actual[name],
  ];
  assert.deepEqual(Object.fromEntries(Object.entries(members).map(pick)), members);
}

const isEmpty = (fields) => Object.keys(fields ?? {}).length === 0;

export class Client {
  #agent = new http.Agent({ keepAlive: true });

  constructor(url) {
    this.url = url;
  }

  close() {
    this.#agent.destroy();
  }

  #send(method, path, { query, json, body = JSON.stringify(json), key, headers }) {
    const options = {
      method,
      path: isEmpty(query) ? path : `${path}?${new URLSearchParams(query)}`,
      agent: this.#agent,
      headers: { ...(key && { authorization: `Bearer ${key}` }), ...headers },
    };
    return new Promise((done, fail) =>
      http.request(this.url, options, done).on('error', fail).end(body),
    );
  }

  /**
   * Makes a call and gives {status, headers, bytes, text, body}, or throws a Refusal. `json` and `query`
   * are held to the description too; `body` and a query within `path` are sent as they are.
   */
  async call(method, path, options = {}) {
    const response = await this.#send(method, path, options);
    const { statusCode: status, headers } = response;
    const schema = checkHead(method, path, { status, headers });
    if (headers['content-type']?.startsWith('text/event-stream') && method === 'GET') {
      return { status, headers, body: new EventStream(response, schema) };
    }
    const bytes = await buffer(response);
    const text = String(bytes);
    const hasBody = schema && method !== 'HEAD';
    const body =
      hasBody && /^application\/(problem\+)?json/.test(headers['content-type'])
        ? JSON.parse(text)
        : text;
    if (hasBody) {
      checkSchema(schema, body, `${status} from ${method} ${path}`);
    }
    if (status >= 400) {
      throw Object.assign(new Refusal(body), { headers });
    }
    checkAccepted(method, path, options);
    return { status, headers, bytes, text, body };
  }

  async get(path, query, options) {
    return (await this.call('GET', path, { query, ...options })).body;
  }

  async post(path, json, options) {
    return (await this.call('POST', path, { json, ...options })).body;
  }

  /** Posts a body exactly as given: pairs, a maze file or hand-written JSON. */
  send(path, body, query) {
    return this.post(path, undefined, { body, query });
  }

  metric = async (name) => sampleOf(await this.get('/metrics'), name);
  newGame = (fields) => this.post('/api/games', fields);
  snapshot = (game, query) => this.get(`/api/games/${game.id}`, query);
  act = (game, fields) => this.post(`/api/games/${game.id}/act`, fields);
  play = (game, actions) => this.act(game, { actions });
  agentMove = (game, fields) => this.post(`/api/games/${game.id}/agent-move`, fields);
  reset = (game, fields) => this.post(`/api/games/${game.id}/reset`, fields);
  remove = (game) => this.call('DELETE', `/api/games/${game.id}`);
  solution = (game, query) => this.get(`/api/games/${game.id}/solution`, query);
  batch = async (fields) => (await this.post('/api/batch', fields)).results;

  watch = (game, query) => this.get(`/api/watch/${game.watchId}`, query);
  events = (game, query, headers) =>
    this.get(`/api/watch/${game.watchId}/events`, query, { headers });
  replay = (game) => this.get(`/api/watch/${game.watchId}/replay`);

  newContest = (fields) => this.post('/api/contests', fields);
  contest = (contest, query) => this.get(`/api/contests/${contest.id}`, query);
  contestEvents = (contest) => this.get(`/api/contests/${contest.id}/events`);
  runs = (contest) => this.get(`/api/contests/${contest.id}/runs`);
  join = (contest, name) => this.post(`/api/contests/${contest.id}/join`, { name });
  host = (contest, verb, fields) =>
    this.post(`/api/contests/${contest.id}/${verb}`, fields, { key: contest.hostKey });
  enter = (contest, entrant) =>
    this.post(`/api/contests/${contest.id}/games`, undefined, { key: entrant.token });
}

/** A client of one server that runs for as long as the enclosing `describe`. */
export function serverForSuite(options) {
  const api = new Client();
  before(async () => {
    api.server = await startServer(options);
    api.url = api.server.url;
  });
  after(() => {
    api.close();
    return api.server.stop();
  });
  return api;
}

/** A client of a server that test `t` may stop or kill, and that does not outlive it. */
export async function serverForTest(t, options) {
  const server = await startServer(options);
  const api = Object.assign(new Client(server.url), { server });
  t.after(() => {
    api.close();
    return server.kill();
  });
  return api;
}
