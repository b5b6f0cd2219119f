import { isObject, type Json } from '@cordon/protocol'
import { literalOf, type Syntax } from './expression.ts'

type Scalar = string | number

/** What the evaluator would give for these arguments, or `undefined` if only it can tell. */
export type Shortcut = (args: Record<string, Json>) => boolean | undefined

const UNDECIDED: Shortcut = () => undefined

/** Each is used only on a value of its literal's own type. */
const COMPARISONS = new Map<string, (value: Scalar, literal: Scalar) => boolean | undefined>([
  ['_==_', (value, literal) => value === literal],
  ['_!=_', (value, literal) => value !== literal],
  ['_>_', (value, literal) => value > literal],
  ['_>=_', (value, literal) => value >= literal],
  ['_<_', (value, literal) => value < literal],
  ['_<=_', (value, literal) => value <= literal],
  ['contains', (value, literal) => (typeof value === 'string' ? value.includes(literal as string) : undefined)],
  ['startsWith', (value, literal) => (typeof value === 'string' ? value.startsWith(literal as string) : undefined)],
  ['endsWith', (value, literal) => (typeof value === 'string' ? value.endsWith(literal as string) : undefined)],
])

/**
 * Most conditions compare arguments with literals, and are false on nearly every call. This tells so natively, many
 * times faster than the evaluator. A missing argument, another type and every other construct are left to that.
 */
export function shortcutOf(syntax: Syntax): Shortcut {
  const node = syntax.exprKind
  if (node.case !== 'callExpr') return UNDECIDED
  const { function: name, target, args } = node.value
  if (name === '_&&_' || name === '_||_') return logical(name === '_||_', args.map(shortcutOf))
  if (name === '!_') return negated(shortcutOf(args[0] as Syntax))
  const [left, right, ...more] = target ? [target, ...args] : args
  const path = pathOf(left)
  const isWellFormed = more.length === 0 && /^[a-z]/.test(name) === (target !== undefined)
  if (!path || !right || !isWellFormed) return UNDECIDED
  if (name !== '@in') return compared(path, name, literalOf(right))
  const items = right.exprKind.case === 'listExpr' ? right.exprKind.value.elements : []
  return items.length === 0
    ? UNDECIDED
    : logical(
        true,
        items.map((item) => compared(path, '_==_', literalOf(item))),
      )
}

/** In CEL one decisive term settles `&&` or `||`, even if another is an error. */
function logical(decisive: boolean, terms: Shortcut[]): Shortcut {
  return (args) => {
    let result: boolean | undefined = !decisive
    for (const term of terms) {
      const value = term(args)
      if (value === decisive) return decisive
      if (value === undefined) result = undefined
    }
    return result
  }
}

function negated(term: Shortcut): Shortcut {
  return (args) => {
    const value = term(args)
    return value === undefined ? undefined : !value
  }
}

function compared(path: string[], name: string, literal: Scalar | undefined): Shortcut {
  const compare = COMPARISONS.get(name)
  if (!compare || literal === undefined) return UNDECIDED
  return (args) => {
    let value: unknown = args
    for (const key of path) value = isObject(value) ? value[key] : undefined
    return typeof value === typeof literal ? compare(value as Scalar, literal) : undefined
  }
}

/** The fields that lead from `args` to a value, if the node names one. */
function pathOf(syntax: Syntax | undefined): string[] | undefined {
  const node = syntax?.exprKind
  if (node?.case === 'identExpr') return node.value.name === 'args' ? [] : undefined
  if (node?.case !== 'selectExpr' || node.value.testOnly) return undefined
  return pathOf(node.value.operand)?.concat(node.value.field)
}
