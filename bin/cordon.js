#!/usr/bin/env node
// CommonJS (see package.json here), because starting the ES module loader would slow every hook of a coding agent.
const [command, ...rest] = process.argv.slice(2)
if (command === 'hook' && !rest.includes('--help')) loadHook().runHook(rest)
else import('../dist/cli.js')

function loadHook() {
  const read = (name, encoding) => require('node:fs').readFileSync(`${__dirname}/../dist/${name}`, encoding)
  const { Script } = require('node:vm')
  const hook = { exports: {} }
  new Script(read('hook.js', 'utf8'), { cachedData: read('hook.cache') }).runInThisContext()(hook, require)
  return hook.exports
}
