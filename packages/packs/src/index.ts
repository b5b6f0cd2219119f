import claudeCode from './coding/claude-code.yaml?raw'
import codex from './coding/codex.yaml?raw'
import gemini from './coding/gemini.yaml?raw'
import workspace from './coding/workspace.yaml?raw'
import egress from './egress.yaml?raw'
import fetch from './mcp/fetch.yaml?raw'
import filesystem from './mcp/filesystem.yaml?raw'
import github from './mcp/github.yaml?raw'
import memory from './mcp/memory.yaml?raw'
import postgres from './mcp/postgres.yaml?raw'
import slack from './mcp/slack.yaml?raw'

/** The shipped packs of tool contracts, as YAML, by the name that a policy's `use` gives. */
export const PACKS: Record<string, string> = {
  filesystem,
  fetch,
  memory,
  github,
  slack,
  postgres,
  'claude-code': workspace + claudeCode,
  codex: workspace + codex,
  gemini: workspace + gemini,
  egress,
}
