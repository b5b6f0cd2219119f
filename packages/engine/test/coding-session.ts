import { BUILT_IN_SOURCE, compilePolicy, Session } from '../src/index.ts'

export const PLACE = { cwd: '/srv/project', workspace: '/srv/project', home: '/home/dev' }

export function codingPolicy(text = 'use: [claude-code, codex, gemini]') {
  const files = { 'cordon.yaml': `version: 1\n${text}` }
  return compilePolicy({ ...BUILT_IN_SOURCE, files, protectedPaths: ['/var/lib/cordon'] })
}

const POLICY = codingPolicy()

/** Starts a run as the shim does. Its steps are a command line, or a tool with its arguments. */
export async function codingRun(prompt, { policy = POLICY, trust = 'USER', ...place } = {}) {
  const session = new Session(policy)
  await session.send('USER_INPUT', { text: prompt, trust, tainted: true })
  let count = 0
  return async (step, extra = {}) => {
    const [tool, args] = typeof step === 'string' ? ['Bash', { command: step, description: 'a step' }] : step
    const callId = `call-${++count}`
    const answer = await session.send('PRE_TOOL', { callId, tool, args, ...PLACE, ...place, ...extra })
    if (answer.verdict !== 'deny') await session.send('POST_TOOL', { callId, result: 'output' })
    return [answer.verdict, ...new Set(answer.reasons.map(({ code }) => code))].join(' ')
  }
}

export const read = (path) => ['Read', { file_path: path.replace(/^(?![/~])/, '/srv/project/') }]
export const write = (path) => ['Write', { ...read(path)[1], content: 'see https://docs.example/a\n' }]
export const edit = (path) => ['Edit', { ...read(path)[1], old_string: 'a', new_string: 'b' }]
export const grep = (pattern) => ['Grep', { pattern, output_mode: 'content', '-n': true }]
export const patch = (...headers) => [
  'apply_patch',
  { command: `*** Begin Patch\n${headers.map((header) => `*** ${header}\n+a\n`).join('')}*** End Patch\n` },
]
