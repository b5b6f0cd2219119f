import claudeCode from './coding/claude-code.yaml?raw'
import codex from './coding/codex.yaml?raw'
import gemini from './coding/gemini.yaml?raw'
import sandboxTools from './coding/sandbox-tools.yaml?raw'
import workspace from './coding/workspace.yaml?raw'
import egress from './egress.yaml?raw'
import fetch from './mcp/fetch.yaml?raw'
import filesystem from './mcp/filesystem.yaml?raw'
import github from './mcp/github.yaml?raw'
import memory from './mcp/memory.yaml?raw'
import postgres from './mcp/postgres.yaml?raw'
import slack from './mcp/slack.yaml?raw'
import { PROTECTED_FILES } from './protected.ts'

export { PROTECTED_FILES, TEMPLATE_FILE } from './protected.ts'

const protectedFiles = Object.entries(PROTECTED_FILES)
  .map(([key, patterns]) => `${key}: ${JSON.stringify(patterns)}\n`)
  .join('')

/** The shipped packs of tool contracts, as YAML, by the name that a policy's `use` gives. */
export const PACKS: Record<string, string> = {
  filesystem: filesystem + protectedFiles,
  fetch,
  memory,
  github,
  slack,
  postgres,
  'claude-code': workspace + claudeCode + sandboxTools + protectedFiles,
  codex: workspace + codex + sandboxTools + protectedFiles,
  gemini: workspace + gemini + sandboxTools + protectedFiles,
  egress,
}
