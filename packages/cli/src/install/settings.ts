import { findNodeAtLocation, type Node } from 'jsonc-parser'
import { HOSTS, type HostName } from '../hook/hosts.ts'
import { member, prepend, readObject, remove } from './jsonc.ts'

/** Longer than the shim's own deadline, because a host that gives up on a hook runs the tool. */
const HOST_TIMEOUT_S = 60

interface Layout {
  folder: string
  /** Moves the user's folder. */
  variable?: string
  userFile: string
  projectFile: string
  /** What a hook's entry holds beside its command. */
  entry: Record<string, unknown>
}

export const LAYOUTS: Record<HostName, Layout> = {
  'claude-code': {
    folder: '.claude',
    variable: 'CLAUDE_CONFIG_DIR',
    userFile: 'settings.json',
    projectFile: 'settings.local.json',
    entry: { timeout: HOST_TIMEOUT_S, onFailure: 'block' },
  },
  codex: {
    folder: '.codex',
    variable: 'CODEX_HOME',
    userFile: 'hooks.json',
    projectFile: 'hooks.json',
    entry: { timeout: HOST_TIMEOUT_S },
  },
  gemini: {
    folder: '.gemini',
    userFile: 'settings.json',
    projectFile: 'settings.json',
    entry: { name: 'cordon', timeout: HOST_TIMEOUT_S * 1000 },
  },
}

/** The settings with exactly one hook of Cordon's on each event. Every other character stays. */
export function withHooks(settings: string, host: HostName, command: string): string {
  const group = { hooks: [{ type: 'command', command, ...LAYOUTS[host].entry }] }
  let text = withoutHooks(settings, host)
  for (const event of Object.keys(HOSTS[host].events).reverse()) {
    const root = readObject(text)
    const hooks = member(text, root, 'hooks', 'object')
    const groups = hooks && member(text, hooks, event, 'array')
    if (groups) text = prepend(text, groups, group)
    else if (hooks) text = prepend(text, hooks, [group], event)
    else text = prepend(text, root, { [event]: [group] }, 'hooks')
  }
  return text
}

/** The settings without Cordon's hooks, wherever it was installed from. */
export function withoutHooks(text: string, host: HostName): string {
  const own = ownHook(text, host)
  if (!own) return text
  const isAlone = own.parent?.children?.length === 1
  return withoutHooks(remove(text, isAlone ? (own.parent?.parent?.parent as Node) : own), host)
}

function ownHook(text: string, host: HostName): Node | undefined {
  const pattern = new RegExp(`\\bcordon(\\.js)?['"]? hook ${host}( --link)?( \\|\\| exit 2)?$`)
  const hooks = member(text, readObject(text), 'hooks', 'object')
  return Object.keys(HOSTS[host].events)
    .flatMap((event) => (hooks && member(text, hooks, event, 'array')?.children) ?? [])
    .flatMap((group) => findNodeAtLocation(group, ['hooks'])?.children ?? [])
    .find((hook) => pattern.test(findNodeAtLocation(hook, ['command'])?.value))
}
