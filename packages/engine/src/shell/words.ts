import type { CommandContract, WordRole } from './schema.ts'

export interface RoledWord {
  role: WordRole
  text: string
}

/** By flag, the role of its value if it takes one. */
type Flags = Map<string, WordRole | undefined>

const SHAPES: Partial<Record<WordRole, RegExp>> = {
  number: /^[+#-]?\d+[a-zA-Z]?$/,
  lines: /^(\d+|\$)(,(\d+|\$))?p$/,
}

/** Gives each word after a command's name its role, or gives the first word that its contract does not cover. */
export function assignRoles(words: string[], contract: CommandContract): RoledWord[] | { stray: string } {
  const flags: Flags = new Map(
    contract.flags.split(/\s+/).map((flag) => flag.split('=') as [string, WordRole?]) as [
      string,
      WordRole | undefined,
    ][],
  )
  const readsFiles = contract.operands.includes('read')
  const values: RoledWord[] = []
  const operands: string[] = []
  let flagsEnded = false
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as string
    if (word === '--' && !flagsEnded) flagsEnded = true
    else if (!word.startsWith('-')) operands.push(word)
    else {
      // After `--` one program takes a flag for a file, and another hands it on to a further program.
      const flag = flagsEnded ? undefined : readFlag(word, flags)
      if (!flag) return { stray: word }
      if (!flag.role) continue
      const text = flag.attached ?? words[++at] ?? ''
      values.push({ role: flag.role, text })
      if (flag.attached !== undefined || flag.role === 'number') continue
      // Where the value is optional, or flags may not follow operands, the program takes this word for itself.
      if (text.startsWith('-')) return { stray: text }
      if (readsFiles && (flag.role === 'text' || operands.length > 0)) values.push({ role: 'read', text })
    }
  }
  return withOperands(values, operands, contract.operands)
}

function withOperands(values: RoledWord[], operands: string[], declared: WordRole[]): RoledWord[] | { stray: string } {
  const hasPattern = values.some(({ role }) => role === 'pattern')
  const roles = hasPattern ? declared.filter((role) => role !== 'pattern') : declared
  const last = roles.at(-1)
  if (!last && operands[0] !== undefined) return { stray: operands[0] }
  const all = [...values, ...operands.map((text, index) => ({ role: roles[index] ?? (last as WordRole), text }))]
  const misshapen = all.find(({ role, text }) => SHAPES[role]?.test(text) === false)
  if (misshapen) return { stray: misshapen.text }
  if (operands.length >= roles.length) return all
  if (last === 'folder') return [...all, { role: last, text: '~' }]
  return last === 'read' ? [...all, { role: last, text: '.' }] : all
}

function readFlag(word: string, flags: Flags): { role?: WordRole; attached?: string } | undefined {
  if (flags.has(word)) return { role: flags.get(word) }
  if (/^-\d+$/.test(word) && flags.has('-NUM')) return {}
  if (word.startsWith('--')) {
    const [, name = '', attached] = /^([^=]*)=(.*)$/s.exec(word) ?? []
    const role = flags.get(name)
    return role && { role, attached }
  }
  for (let at = 1; flags.has(`-${word[at]}`); at++) {
    const role = flags.get(`-${word[at]}`)
    if (role || at === word.length - 1) return { role, attached: word.slice(at + 1) || undefined }
  }
  return undefined
}
