// The entrants' tokens, to hand out as a file or as printed slips.
import { byId, element } from '../lib/dom.js';
import { download, isolated } from '../lib/forms.js';
import { absolute, notify } from '../lib/notice.js';
import { counted } from '../lib/words.js';
/** @import { Host, Member } from './desk-host.js' */

/** @param {Host} host */
async function tokenHolders(host) {
  const members = await host.entrantsWithTokens();
  const known = members.filter(({ token }) => token);
  const advice = 'Choose a name and replace the token to get one that you can hand out.';
  if (known.length === 0) {
    throw new Error(`There are no tokens to show: only the entrants have them. ${advice}`);
  }
  if (known.length < members.length) {
    notify(`Left out ${counted(members.length - known.length, 'entrant')}. ${advice}`);
  }
  return known;
}

/**
 * The mark at the start makes spreadsheets read UTF-8, and an apostrophe disarms a formula.
 * @param {Host} host
 * @param {Member[]} members
 */
function tokensCsv(host, members) {
  const quoted = (/** @type {string} */ text) =>
    `"${text.replace(/(^|;)(?=[ "]*[=+\-@])/g, "$1'").replaceAll('"', '""')}"`;
  const address = quoted(absolute(`#/contest/${host.id}`));
  const rows = members.map(
    ({ name, token, ref }) => `${quoted(name)},${token},${address},${quoted(ref ?? '')}\r\n`,
  );
  return `\uFEFFname,token,url,ref\r\n${rows.join('')}`;
}

/** @param {Host} host */
export async function downloadTokens(host) {
  download('tokens.csv', tokensCsv(host, await tokenHolders(host)));
}

/** @param {Host} host */
export async function printSlips(host) {
  const address = absolute(`#/contest/${host.id}`);
  const slips = (await tokenHolders(host)).map(({ name, token }) => {
    const heading = element('h3', {}, isolated(name), ' · ', isolated(host.contest?.name ?? ''));
    return element('div', {}, heading, element('pre', {}, `URL    ${address}\nToken  ${token}`));
  });
  byId('slips').replaceChildren(...slips);
  print();
}
