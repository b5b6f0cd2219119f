import { rm } from 'node:fs/promises'
import { build } from 'esbuild'
import { BUNDLING } from './bundling.js'

await rm('dist', { recursive: true, force: true })
await build({
  ...BUNDLING,
  entryPoints: {
    index: 'packages/sdk/src/index.ts',
    cli: 'packages/cli/src/index.ts',
    ai: 'packages/sdk/src/adapters/ai.ts',
    langchain: 'packages/sdk/src/adapters/langchain.ts',
    'openai-agents': 'packages/sdk/src/adapters/openai-agents.ts',
  },
  outdir: 'dist',
})

// A coding agent starts this for every tool call. One CommonJS file loads fastest, and the libraries that it would
// otherwise look up in node_modules are inlined.
await build({
  entryPoints: ['packages/cli/src/hook/main.ts'],
  outfile: 'dist/hook.cjs',
  bundle: true,
  format: 'cjs',
  platform: 'node',
  mainFields: ['module', 'main'],
  // The global loads node:perf_hooks on first use.
  banner: { js: '"use strict"; const performance = { now: () => process.uptime() * 1000 };' },
  target: 'node20',
  logLevel: 'warning',
})
