import claudeCode from './coding/claude-code.yaml?raw'
import codex from './coding/codex.yaml?raw'
import gemini from './coding/gemini.yaml?raw'
import sandboxTools from './coding/sandbox-tools.yaml?raw'
import workspace from './coding/workspace.yaml?raw'
import egress from './egress.yaml?raw'
import fetch from './mcp/fetch.yaml?raw'
import filesystem from './mcp/filesystem.yaml?raw'
import git from './mcp/git.yaml?raw'
import github from './mcp/github.yaml?raw'
import gmail from './mcp/gmail.yaml?raw'
import calendar from './mcp/google-calendar.yaml?raw'
import drive from './mcp/google-drive.yaml?raw'
import jira from './mcp/jira.yaml?raw'
import memory from './mcp/memory.yaml?raw'
import notion from './mcp/notion.yaml?raw'
import playwright from './mcp/playwright.yaml?raw'
import postgres from './mcp/postgres.yaml?raw'
import slack from './mcp/slack.yaml?raw'
import stripe from './mcp/stripe.yaml?raw'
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
  git,
  github,
  playwright,
  gmail,
  'google-calendar': calendar,
  'google-drive': drive,
  notion,
  jira,
  stripe,
  slack,
  postgres,
  'claude-code': workspace + claudeCode + sandboxTools + protectedFiles,
  codex: workspace + codex + sandboxTools + protectedFiles,
  gemini: workspace + gemini + sandboxTools + protectedFiles,
  egress,
}
