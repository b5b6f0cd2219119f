import type { Json } from '@cordon/protocol'
import { isObject, stringifyJson } from '@cordon/protocol/json'
import { type Fields, type Host, textOf } from './host.ts'

/** In any other mode Claude Code may settle an `ask` with no one looking. */
const ATTENDED_MODES: unknown[] = [undefined, 'default', 'acceptEdits', 'plan', 'auto']
/** Fields of a built-in tool's result that must keep their value for the result to fit its schema. */
const TAGS = new Set(['type', 'mode', 'status'])

const claudeCode: Host = {
  events: {
    SessionStart: 'start',
    UserPromptSubmit: 'prompt',
    PreToolUse: 'call',
    PreSkillShellCommand: 'call',
    PostToolUse: 'result',
    PostToolUseFailure: 'failure',
  },
  projectVariable: 'CLAUDE_PROJECT_DIR',
  result: (event: Fields): Json => event.tool_response ?? null,
  refusePrompt: block,
  refuseCall: (event: Fields, reason: string): Fields => permission(event, 'deny', reason),
  ask(event: Fields, reason: string): Fields | undefined {
    const canAsk = event.hook_event_name === 'PreToolUse' && ATTENDED_MODES.includes(event.permission_mode)
    return canAsk ? permission(event, 'ask', reason) : undefined
  },
  replaceArgs: (event: Fields, args: Fields): Fields => specific(event, { updatedInput: args }),
  replaceResult(event: Fields, result: Json): Fields {
    // Claude Code silently shows the original unless a built-in tool's replacement has the original's shape.
    const original = event.tool_response ?? null
    const fits = String(event.tool_name).startsWith('mcp__') || !isObject(original) || hasKeysOf(result, original)
    return specific(event, { updatedToolOutput: fits ? result : overwrite(original, asText(result)) })
  },
}

/** Codex runs the tool if an answer holds `ask` or any field that it does not know. */
const codex: Host = {
  events: { UserPromptSubmit: 'prompt', PreToolUse: 'call', PostToolUse: 'result' },
  result: claudeCode.result,
  refusePrompt: block,
  refuseCall: claudeCode.refuseCall,
  replaceResult: (_event: Fields, result: Json): Fields => block(asText(result)),
}

const gemini: Host = {
  events: { BeforeAgent: 'prompt', BeforeTool: 'call', AfterTool: 'result' },
  projectVariable: 'GEMINI_PROJECT_DIR',
  result: ({ tool_response: response = null }: Fields): Json => (isObject(response) && response.llmContent) || response,
  refusePrompt: deny,
  refuseCall: (_event: Fields, reason: string): Fields => deny(reason),
  replaceArgs(event: Fields, args: Fields): Fields | undefined {
    // The host merges these into the model's arguments, so none can be taken away.
    return hasKeysOf(args, event.tool_input as Fields) ? specific(event, { tool_input: args }) : undefined
  },
  replaceResult: (_event: Fields, result: Json): Fields => deny(asText(result)),
}

export const HOSTS = { 'claude-code': claudeCode, codex, gemini }
export type HostName = keyof typeof HOSTS

function block(reason: string): Fields {
  return { decision: 'block', reason }
}

function deny(reason: string): Fields {
  return { decision: 'deny', reason }
}

function specific(event: Fields, output: Fields): Fields {
  return { hookSpecificOutput: { hookEventName: textOf(event, 'hook_event_name'), ...output } }
}

function permission(event: Fields, decision: 'ask' | 'deny', reason: string): Fields {
  return specific(event, { permissionDecision: decision, permissionDecisionReason: reason })
}

/** Never blank, since a host ignores a block that has no reason. */
function asText(result: Json): string {
  return typeof result === 'string' && result.trim() ? result : stringifyJson(result)
}

function hasKeysOf(value: Json, original: Fields): boolean {
  return isObject(value) && Object.keys(original).every((key) => Object.hasOwn(value, key))
}

/** The same shape with none of the same content. */
function overwrite(value: Json, text: string): Json {
  if (typeof value === 'string') return value && text
  if (Array.isArray(value)) return []
  if (!isObject(value)) return value
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, TAGS.has(key) ? item : overwrite(item, text)]),
  )
}
