#!/usr/bin/env node
// CommonJS (see package.json here), because starting the ES module loader would slow every hook of a coding agent.
const [command, ...rest] = process.argv.slice(2)
if (command === 'hook' && !rest.includes('--help')) require('../dist/hook.cjs').runHook(rest)
else import('../dist/cli.js')
