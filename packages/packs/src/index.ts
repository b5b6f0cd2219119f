import claudeCode from './coding/claude-code.yaml?raw'
import codex from './coding/codex.yaml?raw'
import gemini from './coding/gemini.yaml?raw'
import workspace from './coding/workspace.yaml?raw'
import egress from './egress.yaml?raw'

/** The shipped packs of tool contracts, as YAML, by the name that a policy's `use` gives. */
export const PACKS: Record<string, string> = {
  'claude-code': workspace + claudeCode,
  codex: workspace + codex,
  gemini: workspace + gemini,
  egress,
}
