// Twenty live tabs in one browser, which has six connections to the server for them all.
import assert from 'node:assert/strict';
import { LAN_HOST, eventually, suite } from './support.mjs';

const TABS = 20;

/** Keeps `streams` to the event streams that a page's browser has open. */
function trackStreams(page, streams) {
  const context = page.context();
  context.on('request', (request) => request.url().includes('/events') && streams.add(request));
  context.on('requestfailed', (request) => streams.delete(request));
}

suite('many tabs', (test) => {
  test('all stay live on a plain-http address, visible or hidden', async ({ open, api, url }) => {
    const { id, watchId } = await api('POST', 'games', { maze: 'original' });
    const contest = await api('POST', 'contests', { entrants: ['Ada'] });
    const lan = url.replace('127.0.0.1', LAN_HOST);
    const streams = new Set();
    const prepare = (page) => trackStreams(page, streams);
    const first = await open(`#/watch/${watchId}`, { url: lan, prepare });
    assert.equal(await first.page.evaluate(() => isSecureContext), false);
    const watchers = [first];
    while (watchers.length < TABS - 1) {
      watchers.push(await first.newTab(`#/watch/${watchId}`));
    }
    const board = await first.newTab(`#/contest/${contest.id}`);
    await board.sees('#state', /Waiting/);
    await eventually(() => assert.equal(streams.size, 3));
    await api('POST', `games/${id}/act`, { actions: 'DD' });
    await api('POST', `contests/${contest.id}/start`, {}, contest.hostKey);
    await board.sees('#state', /Running/);
    await Promise.all(watchers.map((watcher) => watcher.sees('#turns', '2')));

    await Promise.all(watchers.map((watcher) => watcher.setHidden(true)));
    await eventually(() => assert.equal(streams.size, 1));
    await api('POST', `games/${id}/act`, { actions: 'R' });
    await watchers[1].sees('#turns', '3');
    await first.setHidden(false);
    await eventually(() => assert.equal(streams.size, 2));
    await first.seesShipAt([2, 1]);
  });
});
