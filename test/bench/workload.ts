import { hash } from 'node:crypto'
import type { Verdict } from '@cordon/protocol'

const WORDS =
  'the order was shipped on time and we have checked that your refund for invoice number is now complete, thank you.'.split(
    ' ',
  )

/** Ordinary text of exactly `length` characters, different for each seed. */
export function prose(length: number, seed = 1): string {
  const words: string[] = []
  for (let size = 0, state = seed; size <= length; size += (words.at(-1) as string).length + 1) {
    state = (state * 48271 + 11) % 2147483647
    words.push(state % 23 === 0 ? String(state % 9973) : (WORDS[state % WORDS.length] as string))
  }
  return words.join(' ').slice(0, length)
}

/** `CORDON_BENCH_SCALE=0.1` makes the long sections a tenth as long, for trying them. Its figures are not comparable. */
export function scaled(count: number): number {
  return Math.ceil(count * Number(process.env.CORDON_BENCH_SCALE ?? 1))
}

/** About `length` characters of links, of 50 each, that no other seed gives. */
export function links(length: number, seed: number): string {
  const link = (_: unknown, n: number): string => `https://site${n % 97}.example/articles/${seed}/${n}`.padEnd(49, 'x')
  return Array.from({ length: length / 50 }, link).join(' ')
}

/** A mail tool, a rule on it, and as many other tools with a rule each as make up `tools`. */
export function policyWith(tools: number): string {
  const others = Array.from({ length: tools - 2 }, (_, n) => `tool_${n}`)
  return `version: 1
audiences: { company: ["*@acme.example"] }
known: [company]
tools:
  read_ticket: { sink: NONE }
  send_email:
    sink: SEND
    args:
      to: { role: destination, kind: email }
      priority: { role: free }
      body: { role: content }
${others.map((tool) => `  ${tool}: { sink: WRITE, args: { amount: { role: free } } }\n`).join('')}rules:
  - { id: urgent, tool: send_email, when: "args.priority > 5", then: deny }
${others.map((tool, n) => `  - { id: ${tool}, tool: ${tool}, when: "args.amount > ${n}", then: ask }\n`).join('')}`
}

/** The nth call's id, in the shape that model providers give. */
export function callId(n: number): string {
  return `call_${hash('sha256', String(n), 'base64').replace(/\W/g, '').slice(0, 24)}`
}

export interface Mail {
  args: { to: string; priority: number; body: string }
  verdict: Verdict
}

const BODIES = Array.from({ length: 101 }, (_, seed) => prose(1000, seed + 1))

/** The nth call of a tainted run: of twenty, one is held for its recipient and one is denied by the rule. No two are equal. */
export function mail(n: number): Mail {
  const body = `${n} ${BODIES[n % BODIES.length]}`
  if (n % 20 === 7) return { args: { to: `user${n}@other.example`, priority: 1, body }, verdict: 'ask' }
  const to = `user${n % 500}@acme.example`
  return n % 20 === 17
    ? { args: { to, priority: 9, body }, verdict: 'deny' }
    : { args: { to, priority: 1, body }, verdict: 'allow' }
}
